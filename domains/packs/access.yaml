name: access
family: policy
background:
  - I handle access management in IT, and this quarter's requests for system access have all passed the identity checks. Now each one needs a decision under our policy.
  - Our access review is coming up, and I'd like to clear the queue of open requests first. Each is named after the system that it is for.
  - I'm covering the service desk for a colleague and have inherited a batch of access requests, along with the policy that governs them.
noun: request
entities:
  [
    wiki request,
    CRM request,
    VPN request,
    dashboard request,
    repository request,
    mailbox request,
    calendar request,
    sandbox request,
    helpdesk request,
    warehouse request,
    intranet request,
    file share request,
  ]
qualifiers: [Austin, Berlin, Cairo, Dublin, Geneva, Lagos, Lisbon, Mumbai, Osaka, Sydney, Toronto]
values: [approved, deferred, denied]
aliases: { approved: [approve], deferred: [defer], denied: [deny] }
classPhrase: endorsed by {{name}}
classNames: [Finance, Marketing, Legal, Operations, Sales, Engineering, Procurement, Facilities, Compliance, Research]
notes:
  - Every decision must be logged in the ticketing system.
  - Requesters have to be told the outcome by email.
  - Passwords must never appear in a ticket.
  - Records have to be kept for three years.
  - Notification emails must use the standard footer.
