name: rooms
family: allocation
result: room plan
background:
  - I'm booking rooms for our company's planning week. A room can take any number of meetings unless I say otherwise, and for now I only need the rooms, not the times.
  - We've hired a conference centre for our offsite, and every room is big enough for any of our meetings. The venue will work out the times once it knows what goes where.
  - I run the front desk at a shared office, and a batch of bookings has come in for next week. The rooms are all alike, and start times will be arranged separately.
noun: meeting
entities:
  [
    design critique,
    sales briefing,
    hiring sync,
    budget clinic,
    security forum,
    roadmap session,
    vendor call,
    writing workshop,
    data seminar,
    support huddle,
    legal update,
    research showcase,
  ]
qualifiers: [Austin, Berlin, Cairo, Dublin, Geneva, Lagos, Lisbon, Mumbai, Osaka, Sydney, Toronto]
unit: room
values: [Aspen Room, Birch Room, Cedar Room, Maple Room, Rowan Room, Willow Room]
valueArticle: the
verb: be held
classPhrase: tagged {{name}}
classNames: [hybrid, recorded, catered, external, confidential, recurring, minuted, optional, interpreted, leadership]
size: { measure: length, scale: 15, unit: minute }
templates:
  capacity:
    - "The meetings held {{onV}} must add up to no more than {{limit}}."
    - "{{v}} can be booked for at most {{limit}} in total."
  groupCapacity:
    - "{{gs}} must not take up more than {{limit}} in total {{onV}}."
    - "{{v}} can be booked for at most {{limit}} of {{gs}}."
notes:
  - Whiteboards must be wiped after use.
  - Visitors have to wear a badge.
  - Hot food is not allowed in any room.
  - Every invitation needs an agenda.
  - Chairs must be put back as they were found.
