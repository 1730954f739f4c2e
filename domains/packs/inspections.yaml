name: inspections
family: schedule
result: inspection schedule
background:
  - I'm the facilities manager for a local authority. Our one inspector does a routine safety check of each public building, and each check takes a full week.
  - Our insurer wants a routine survey of every property that we look after. We've hired a surveyor who does one site a week, and I have to send them the dates.
  - We're running energy audits across the estate, one site a week. The site managers have asked to be told when to expect theirs.
noun: site
entities:
  [
    library,
    museum,
    depot,
    clinic,
    gymnasium,
    theatre,
    nursery,
    courthouse,
    greenhouse,
    boatyard,
    bus station,
    town hall,
  ]
qualifiers: [Ashford, Brookfield, Clayton, Dunmore, Elmhurst, Fairview, Glendale, Hartley, Kingston, Lakewood, Milton]
unit: week
verb: be visited
preposition: in
classPhrase: covered by the {{name}} contract
classNames:
  [
    cleaning,
    boiler service,
    fire alarm,
    lift maintenance,
    pest control,
    groundskeeping,
    security,
    waste,
    roofing,
    water testing,
  ]
notes:
  - Visitors must sign in at reception.
  - Findings have to be written up on the standard form.
  - Photographs must not show members of the public.
  - Hard hats have to be worn in plant rooms.
  - Mileage must be claimed at the standard rate.
