name: servers
family: allocation
result: placement
background:
  - We're moving our services onto new hardware, and I need to decide what runs where before I write the deployment manifests.
  - I run infrastructure for a mid-sized software company. We're consolidating onto a few identical servers, with a single instance of each service.
  - Our hosting contract is ending and the replacement machines are racked. The migration runbook still needs its placement section.
noun: service
entities:
  [
    API gateway,
    job scheduler,
    log collector,
    image resizer,
    session store,
    mail relay,
    report builder,
    webhook sender,
    rate limiter,
    feed importer,
    metrics agent,
    file scanner,
  ]
qualifiers: [billing, search, checkout, identity, catalog, messaging, analytics, mobile, storefront, payroll, shipping]
unit: server
values: [Atlas, Borealis, Cygnus, Draco, Electra, Fornax]
verb: run
preposition: "on"
classPhrase: tagged {{name}}
classNames: [PCI, GDPR, customer-facing, internal, legacy, monitored, audited, open-source, multi-region, third-party]
size: { measure: memory footprint, scale: 4, unit: [GB, GB] }
templates:
  capacity:
    - "The services {{onV}} must not use more than {{limit}} of memory in total."
    - "{{v}} has only {{limit}} of memory for its services."
  groupCapacity:
    - "{{gs}} must not use more than {{limit}} of memory in total {{onV}}."
    - "{{v}} can give at most {{limit}} of memory in total to {{gs}}."
notes:
  - All container images must come from our own registry.
  - Every service has to expose a health check.
  - Secrets must never be written to logs.
  - Clocks have to be set to UTC.
  - Shell access requires a hardware security key.
