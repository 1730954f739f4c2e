name: interviews
family: schedule
result: interview schedule
background:
  - I'm a recruiting coordinator, and we're down to the final round for an analyst role. The same panel sees every candidate, in slots of equal length.
  - We're interviewing for our graduate programme, one candidate at a time. I'd like to send the invitations this afternoon.
  - Our scholarship committee has made its shortlist, and I'm arranging the video interviews. The slots are all the same length.
noun: candidate
people: true
unit: slot
verb: be interviewed
preposition: in
classPhrase: in the {{name}} talent pool
classNames: [analytics, finance, operations, marketing, policy, research, product, consulting, risk, strategy]
notes:
  - Every candidate must be asked the same core questions.
  - Scorecards have to be filled in independently.
  - Interviews must not be recorded.
  - Invitations have to include the accessibility statement.
  - Panel members must declare any personal connection.
