name: retention
family: policy
background:
  - I'm the data steward for our analytics platform, and the datasets below are due for their retention review. None of them is under a legal hold.
  - We're tidying up our data warehouse before a migration. The governance group has written down how to treat what's there, and I have to apply it.
  - Our storage bill prompted a review of old datasets. The engineers will act on whatever list I give them.
noun: dataset
entities:
  [
    clickstream dataset,
    survey dataset,
    telemetry dataset,
    forecast dataset,
    inventory dataset,
    campaign dataset,
    benchmark dataset,
    feedback dataset,
    pricing dataset,
    uptime dataset,
    referral dataset,
    experiment dataset,
  ]
qualifiers: [billing, search, checkout, identity, catalog, messaging, analytics, mobile, storefront, payroll, shipping]
values: [retained, archived, deleted]
classPhrase: tagged {{name}}
classNames: [finance, marketing, product, research, support, sales, internal, third-party, aggregated, raw]
aliases: { retained: [retain], archived: [archive], deleted: [delete] }
notes:
  - Every decision must be recorded in the governance log.
  - Owners have to be told the outcome by email.
  - Sample rows must never be pasted into tickets.
  - Scripts have to be reviewed by a second engineer.
  - Timestamps in the log must be in UTC.
