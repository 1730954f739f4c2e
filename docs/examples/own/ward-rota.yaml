rows: [Okafor, Patel, Chen, Moreau, Novak, Reyes]
columns: [Friday, Saturday, Sunday]
values: [off, day, night]
groups:
  seniors: [Okafor, Patel, Chen, Moreau]
rules:
  - text: Every day shift needs exactly two doctors.
    logic: all(d in columns, count(doctor in rows, doctor[d] == day) == 2)
  - text: Every night shift needs exactly two doctors.
    logic: all(d in columns, count(doctor in rows, doctor[d] == night) == 2)
  - text: Every shift needs at least one senior.
    logic: all(d in columns, shift in [day, night], any(doctor in seniors, doctor[d] == shift))
  - text: Nobody may work more than 24 hours over the three days; shifts are 12 hours.
    logic: all(doctor in rows, 12 * count(d in columns, doctor[d] != off) <= 24)
  - text: Nobody works a day shift straight after a night shift.
    logic: all(doctor in rows, d in columns, implies(doctor[d] == night, doctor[d + 1] != day))
  - text: Okafor is on annual leave on Sunday.
    logic: Okafor[Sunday] == off
  - text: Patel is on study leave on Friday.
    logic: Patel[Friday] == off
  - text: Novak is exempt from nights on occupational health advice.
    logic: all(d in columns, Novak[d] != night)
  - text: Reyes is off on Saturday.
    logic: Reyes[Saturday] == off
