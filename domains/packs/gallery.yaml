name: gallery
family: seating
result: hanging plan
background:
  - I'm curating a small show in which everything hangs in one line along a single wall. The frames are all the same size, and the technicians need a plan.
  - Our hospital's arts programme has a long corridor to fill with pictures on loan. The fixings are already in the wall, evenly spaced.
  - We're rehanging the prize winners from our members' exhibition along the foyer wall. I have to send the order to the person who makes the labels.
noun: picture
entities:
  [
    harbour picture,
    orchard picture,
    bridge picture,
    market picture,
    lighthouse picture,
    meadow picture,
    canal picture,
    rooftop picture,
    station picture,
    courtyard picture,
    windmill picture,
    fountain picture,
  ]
qualifiers: [charcoal, pastel, gouache, acrylic, watercolour, pencil, linocut, tempera, collage, crayon, woodcut]
unit: position
verb: hang
classPhrase: listed in the {{name}} catalogue
classNames:
  [
    Open Studios,
    Regional Artists,
    New Talent,
    Friends,
    Touring,
    Anniversary,
    Print Fair,
    Biennial,
    Summer Salon,
    Collectors,
  ]
notes:
  - Frames must be handled with cotton gloves.
  - Labels have to be set in large print.
  - Flash photography is not allowed.
  - Every frame needs two security fittings.
  - Packing materials must be kept for the return trip.
