name: staffing
family: allocation
result: staffing plan
background:
  - I'm the resourcing lead at a consultancy. Several consultants are coming off other work, and each has a few days a month to give to one client account.
  - Our agency has won some new accounts, and I'm sharing out the part-time advisers. All of them have the skills for any of the accounts.
  - We're reshuffling who supports which client for the next half year. The account directors would like the list before their monthly meeting.
noun: consultant
people: true
unit: account
values:
  [Northgate account, Eastbrook account, Southmoor account, Westhaven account, Highcliff account, Longfield account]
valueArticle: the
verb: work
preposition: "on"
classPhrase: in the {{name}} practice group
classNames: [strategy, tax, risk, digital, healthcare, energy, retail, public sector, operations, analytics]
size: { measure: monthly commitment, unit: day }
templates:
  capacity:
    - "{{v}} must not be staffed for more than {{limit}} a month in total."
    - "{{v}} has a budget of at most {{limit}} a month."
  groupCapacity:
    - "Between them, {{gs}} must not spend more than {{limit}} a month {{onV}}."
    - "{{v}} can take at most {{limit}} a month in total from {{gs}}."
notes:
  - Timesheets must be submitted online.
  - Everyone has to sign the standard confidentiality agreement.
  - Client files must stay on company laptops.
  - Travel has to be booked through the agency.
  - Presentations must use the house template.
