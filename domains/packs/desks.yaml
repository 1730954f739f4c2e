name: desks
family: seating
result: desk plan
background:
  - Our team is moving to a new floor, where we've been given one long bench of identical desks. Facilities needs the plan to label the moving crates.
  - I'm the office manager, and we're giving up hot-desking for fixed places. IT will set up the monitors once I tell them who goes where.
  - We've rented a project room for the quarter, with the desks along one wall. I said I'd sort out who sits where.
noun: colleague
people: true
unit: desk
preposition: at
classPhrase: on the {{name}} project
classNames:
  [onboarding, pricing, rebrand, accessibility, payments, analytics, intranet, migration, forecasting, localisation]
notes:
  - Every crate must be labelled with its owner's name.
  - Cables have to be tucked into the trays.
  - Personal heaters are not allowed.
  - Screens must be locked when unattended.
  - Plants have to stand on saucers.
