name: vendors
family: policy
background:
  - I'm in procurement, and a number of our supplier contracts reach the end of their term this quarter. Each needs a decision before the notice letters go out.
  - We're doing our yearly review of service contracts. The department heads have agreed the ground rules, and I've been asked to turn them into decisions.
  - Following a merger, I've inherited a drawer full of supplier contracts. Legal wants to hear what we intend to do with each one.
noun: contract
entities:
  [
    cleaning contract,
    catering contract,
    courier contract,
    printing contract,
    landscaping contract,
    translation contract,
    recycling contract,
    telephony contract,
    recruitment contract,
    storage contract,
    travel contract,
    furniture contract,
  ]
qualifiers: [Austin, Berlin, Cairo, Dublin, Geneva, Lagos, Lisbon, Mumbai, Osaka, Sydney, Toronto]
values: [renewed, renegotiated, terminated]
classPhrase: used by {{name}}
classNames: [Finance, Marketing, Legal, Operations, Sales, Engineering, Procurement, Facilities, Compliance, Research]
aliases: { renewed: [renew], renegotiated: [renegotiate], terminated: [terminate] }
notes:
  - Letters to suppliers must go out on headed paper.
  - Every decision has to be entered in the procurement register.
  - Prices must not be shared between suppliers.
  - Signed originals have to be kept in the safe.
  - Gifts from suppliers must be declared.
