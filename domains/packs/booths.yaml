name: booths
family: seating
result: floor plan
background:
  - I'm laying out a trade fair. The exhibitors below have all booked the same size of booth along one wall of the hall, and the sign maker is waiting for the plan.
  - Our small business expo has a single aisle, with identical booths down one side. I need to tell the exhibitors where to set up.
  - I coordinate a makers' market in a long arcade. All of the booths cost the same, and the map goes on our website this week.
noun: exhibitor
entities:
  [bakery, bookshop, brewery, florist, jeweller, pottery, print studio, roastery, tailor, toy maker, dairy, soap works]
qualifiers: [Ashford, Brookfield, Clayton, Dunmore, Elmhurst, Fairview, Glendale, Hartley, Kingston, Lakewood, Milton]
unit: booth
verb: be
classPhrase: in the {{name}} trade association
classNames:
  [
    Independent Traders,
    High Street,
    Makers Guild,
    Fair Trade,
    County Crafts,
    Riverside,
    Old Town,
    Family Business,
    Green Commerce,
    Market Square,
  ]
notes:
  - Every exhibitor must carry public liability insurance.
  - Banners have to be made of fire-retardant fabric.
  - Amplified music is not allowed.
  - Electrical equipment must have a current test label.
  - Exhibitors have to take their own rubbish away.
