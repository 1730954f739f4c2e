name: panel
family: seating
background:
  - I'm producing the closing discussion at our annual conference, and the stage crew needs to know where to put the name cards.
  - We're recording a town hall with all the speakers on stage at once. The sound engineer has asked for the seating so that the microphones can be labelled.
  - I look after speaker logistics for a policy forum. The programme goes to print soon, and it includes a diagram of the stage.
noun: speaker
people: true
classPhrase: in the {{name}} working group
classNames: [ethics, standards, education, funding, climate, data, outreach, trade, housing, transport]
notes:
  - Every speaker must wear a clip-on microphone.
  - Name cards have to be printed on both sides.
  - Water must be served in glasses, not bottles.
  - Phones have to be silenced during the recording.
  - Slides must be sent in as PDF files.
