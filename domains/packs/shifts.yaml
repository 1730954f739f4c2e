name: shifts
family: schedule
result: rota
background:
  - I manage a hospital pharmacy, and I'm drawing up the next rota for the out-of-hours shift, which one pharmacist covers each day.
  - Our pharmacy keeps one person on duty after closing, weekends included. Everyone takes a single turn in each cycle, and the new cycle is about to start.
  - I've taken over the duty rota for our group of pharmacies. Everybody on it is equally qualified to cover the shift, and payroll is waiting for the list.
noun: pharmacist
people: true
values: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
numbered: Day
verb: be on duty
classPhrase: in the {{name}} training group
classNames:
  [
    oncology,
    paediatrics,
    prescribing,
    renal,
    cardiology,
    antimicrobial,
    vaccination,
    mental health,
    diabetes,
    palliative care,
  ]
notes:
  - Whoever is on duty must carry the pager.
  - Handover notes have to be typed, not handwritten.
  - Name badges must be worn on site.
  - Overtime has to be claimed on the online form.
  - The keys to the controlled drugs cabinet must be signed for.
