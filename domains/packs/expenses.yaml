name: expenses
family: policy
background:
  - I work in accounts payable, and I'm closing out this month's expense claims. The receipts have been checked, so all that remains is to apply the policy.
  - Our finance director has asked me to work through the open expense claims. Each is named after what it was for.
  - I'm the treasurer of a professional society, and a batch of claims has come in since our conference. The committee has agreed how they are to be handled.
noun: claim
entities:
  [
    taxi claim,
    hotel claim,
    parking claim,
    printing claim,
    postage claim,
    catering claim,
    mileage claim,
    ferry claim,
    software claim,
    textbook claim,
    phone claim,
    laundry claim,
  ]
qualifiers: [Austin, Berlin, Cairo, Dublin, Geneva, Lagos, Lisbon, Mumbai, Osaka, Sydney, Toronto]
values: [paid, queried, rejected]
classPhrase: countersigned by {{name}}
classNames: [Finance, Marketing, Legal, Operations, Sales, Engineering, Procurement, Facilities, Compliance, Research]
aliases: { paid: [pay], queried: [query], rejected: [reject] }
notes:
  - Claimants must be told the outcome by email.
  - Receipts have to be kept for seven years.
  - Card numbers must be masked in all correspondence.
  - Every decision has to be entered in the ledger notes.
  - Scans must be stored as PDF files.
