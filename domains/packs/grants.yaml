name: grants
family: policy
background:
  - I administer a community foundation's small grants. The proposals below are all eligible, and the trustees have left me their instructions for this round.
  - Our neighbourhood fund has closed for applications, and every proposal scored about the same. I need to turn the panel's notes into decisions.
  - I'm the secretary of a council's grants committee. The applicants are waiting to hear, and I'm preparing the list for the letters.
noun: proposal
entities:
  [
    playground proposal,
    mural proposal,
    orchard proposal,
    choir proposal,
    footpath proposal,
    library proposal,
    theatre proposal,
    wetland proposal,
    cycling proposal,
    tutoring proposal,
    allotment proposal,
    festival proposal,
  ]
qualifiers: [Ashford, Brookfield, Clayton, Dunmore, Elmhurst, Fairview, Glendale, Hartley, Kingston, Lakewood, Milton]
values: [funded, waitlisted, declined]
classPhrase: entered in the {{name}} programme
classNames:
  [
    Healthy Places,
    Young People,
    Green Spaces,
    Active Ageing,
    Local Heritage,
    Safer Streets,
    Arts for All,
    Good Neighbours,
    Skills for Life,
    Rural Access,
  ]
aliases: { funded: [fund], waitlisted: [waitlist, wait-listed], declined: [decline] }
notes:
  - Every applicant must get a personal letter.
  - Reviewers' names have to stay confidential.
  - Bank details must never be sent by email.
  - The minutes have to be published on our website.
  - Letters must be available in large print.
