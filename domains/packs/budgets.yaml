name: budgets
family: allocation
result: funding plan
background:
  - I'm the finance partner for our operations division. The projects below are all going ahead, and each has to be booked against one of our general-purpose budgets.
  - Our board has agreed next year's improvement projects. What remains is the bookkeeping, since the ledger needs a budget against each of them.
  - I look after the accounts of a mid-sized charity. We hold several unrestricted budgets, and the auditors want to see which one pays for what.
noun: project
entities:
  [
    website refresh,
    lighting retrofit,
    customer survey,
    mentoring scheme,
    signage update,
    archive scan,
    laptop renewal,
    brand study,
    garden makeover,
    recycling pilot,
    translation drive,
    safety course,
  ]
qualifiers: [Austin, Berlin, Cairo, Dublin, Geneva, Lagos, Lisbon, Mumbai, Osaka, Sydney, Toronto]
unit: budget
values: [Amber budget, Cobalt budget, Indigo budget, Jade budget, Saffron budget, Violet budget]
valueArticle: the
verb: be charged
preposition: to
classPhrase: in the {{name}} portfolio
classNames:
  [
    sustainability,
    modernisation,
    outreach,
    efficiency,
    wellbeing,
    resilience,
    innovation,
    compliance,
    inclusion,
    growth,
  ]
size: { measure: cost, scale: 1000, prefix: $ }
templates:
  capacity:
    - "The projects charged to {{v}} must cost no more than {{limit}} in total."
    - "Total spending from {{v}} is capped at {{limit}}."
  groupCapacity:
    - "No more than {{limit}} of {{v}} may be spent on {{gs}}."
    - "{{gs}} can draw at most {{limit}} in total from {{v}}."
notes:
  - Every purchase needs a purchase order number.
  - Invoices must be stored as PDF files.
  - Suppliers have to be paid by bank transfer.
  - Receipts must be kept for seven years.
  - Progress reports have to use the finance template.
