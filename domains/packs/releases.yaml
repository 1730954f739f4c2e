name: releases
family: schedule
result: release schedule
background:
  - I'm the release manager for our platform group, and I'm putting together the next round of production changes. We ship one change a day, weekends included, so that any incident is easy to trace.
  - The change freeze has just ended and we have a backlog to ship. Each change is already built and tested, and none depends on another. We ship every day of the week, and I need a calendar to send to the on-call engineers.
  - Our change advisory board has signed off on a batch of self-contained production changes. What's left is to put them on the calendar, which runs through weekends.
noun: change
entities:
  [
    cache upgrade,
    schema migration,
    certificate rotation,
    logging update,
    kernel patch,
    library bump,
    index rebuild,
    config cleanup,
    dashboard refresh,
    proxy swap,
    queue resize,
    runtime update,
  ]
qualifiers: [billing, search, checkout, identity, catalog, messaging, analytics, mobile, storefront, payroll, shipping]
values: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
numbered: Day
verb: ship
classPhrase: tagged {{name}}
classNames: [PCI, GDPR, customer-facing, internal, legacy, monitored, audited, open-source, multi-region, third-party]
notes:
  - Every change needs a ticket in the tracker.
  - Release notes must be written in plain English.
  - Whoever presses the button has to use a hardware security key.
  - Status page updates must use the standard template.
  - Deployment logs have to be kept for a year.
