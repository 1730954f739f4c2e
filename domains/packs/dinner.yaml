name: dinner
family: seating
background:
  - I'm organising our charity's annual dinner. The guests at the top table all sit along one side, facing the room, and the calligrapher needs the order for the place cards.
  - We're hosting an awards banquet, and I'm down to the last job, which is the long table on the dais. Everyone there sits on the same side.
  - I'm planning a retirement dinner at a restaurant where we have the whole of the chef's counter. The restaurant would like a plan in advance.
noun: guest
people: true
classPhrase: on the {{name}} committee
classNames: [finance, fundraising, events, membership, audit, nominations, outreach, education, heritage, awards]
notes:
  - Place cards must be written in dark blue ink.
  - The flowers have to be unscented.
  - The whole menu must be free of nuts.
  - Coats have to be left in the cloakroom.
  - Speeches must be kept under five minutes.
