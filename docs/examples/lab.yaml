name: lab
family: schedule
background: I run a small laboratory, and our one mass spectrometer takes a single batch a day.
noun: batch
entities: [soil batch, water batch, pollen batch, resin batch, algae batch, clay batch, yeast batch, silk batch]
numbered: Day
verb: be analysed
