name: deliveries
family: allocation
result: loading plan
background:
  - I'm the dispatcher at a wholesale warehouse. Tomorrow's shipments are all dry goods bound for the same distribution hub, and the loaders need to know what goes on which truck.
  - We're moving stock to our new warehouse, and each truck makes one trip. Everything is boxed, and any of it can travel with anything else unless noted below.
  - I handle logistics for a hotel supplier. The shipments below go to the port this week, and the haulier has asked for a loading plan.
noun: shipment
entities:
  [
    towel shipment,
    paper shipment,
    crockery shipment,
    carpet shipment,
    lamp shipment,
    cutlery shipment,
    curtain shipment,
    tile shipment,
    blanket shipment,
    stationery shipment,
    uniform shipment,
    cable shipment,
  ]
qualifiers: [Ashford, Brookfield, Clayton, Dunmore, Elmhurst, Fairview, Glendale, Hartley, Kingston, Lakewood, Milton]
unit: truck
values: [blue truck, green truck, orange truck, silver truck, white truck, yellow truck]
valueArticle: the
verb: go
preposition: "on"
classPhrase: covered by the {{name}} contract
classNames:
  [
    Harbour Hotels,
    Meridian,
    Parkside Inns,
    Continental,
    Grandview,
    Seaboard,
    Crown Lodge,
    Metro Suites,
    Bayside,
    Summit,
  ]
size: { measure: weight, scale: 100, unit: [kg, kg] }
templates:
  capacity:
    - "The load {{onV}} must weigh no more than {{limit}} in total."
    - "{{v}} can carry at most {{limit}} altogether."
  groupCapacity:
    - "{{v}} must not carry more than {{limit}} of {{gs}}."
    - "{{gs}} can make up at most {{limit}} of the load {{onV}}."
notes:
  - Every pallet must be shrink-wrapped.
  - Drivers have to wear high-visibility vests in the yard.
  - Delivery notes must be signed in ink.
  - Engines have to be switched off during loading.
  - Fuel must be paid for with the company card.
