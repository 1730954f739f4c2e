# Words that every family uses. docs/domains.md explains the placeholders.
templates:
  at:
    - "{{a}} must {{be}} {{onV}}."
    - "{{a}} has to {{be}} {{onV}}."
  notAt:
    - "{{a}} must not {{be}} {{onV}}."
    - "{{a}} cannot {{be}} {{onV}}."
  oneOf:
    - "{{a}} must {{be}} either {{onV}} or {{onW}}."
    - "{{a}} has to {{be}} {{onV}} or {{onW}}."
  eitherAt:
    - "{{a}} must {{be}} {{onV}}, or {{b}} must {{be}} {{onW}}, or both."
    - "We need {{a}} to {{be}} {{onV}} or {{b}} to {{be}} {{onW}}, or both."
  ifThen:
    - "If {{a}} {{is}} {{onV}}, then {{b}} must {{be}} {{onW}}."
    - "{{b}} has to {{be}} {{onW}} if {{a}} {{is}} {{onV}}."
  ifThenNot:
    - "If {{a}} {{is}} {{onV}}, then {{b}} must not {{be}} {{onW}}."
    - "{{b}} cannot {{be}} {{onW}} if {{a}} {{is}} {{onV}}."
  ifBoth:
    - "If {{a}} {{is}} {{onV}} and {{b}} {{is}} {{onW}}, then {{c}} must {{be}} {{onX}}."
    - "{{c}} has to {{be}} {{onX}} if {{a}} {{is}} {{onV}} and {{b}} {{is}} {{onW}}."
  noneAt:
    - "No {{g}} may {{be}} {{onV}}."
    - "{{gs}} cannot {{be}} {{onV}}."
  someAt:
    - "At least one {{g}} must {{be}} {{onV}}."
    - "One or more of the {{gs}} must {{be}} {{onV}}."
  exactlyOneAt:
    - "One of {{a}} and {{b}} must {{be}} {{onV}}, and the other must not."
    - "Either {{a}} or {{b}} has to {{be}} {{onV}}, but not both."
  notBothAt:
    - "{{a}} and {{b}} must not both {{be}} {{onV}}."
    - "{{a}} and {{b}} cannot both {{be}} {{onV}}."
  ifThenNone:
    - "If {{a}} {{is}} {{onV}}, then no {{g}} may {{be}} {{onW}}."
    - "{{gs}} cannot {{be}} {{onW}} if {{a}} {{is}} {{onV}}."
  atMost:
    - "At most {{n}} of the {{gs}} may {{be}} {{onV}}."
    - "No more than {{n}} of the {{gs}} can {{be}} {{onV}}."
  # A name that ends in OfTwo takes its form's place when the class has two members.
  atMostOfTwo:
    - "The two {{gs}} must not both {{be}} {{onV}}."
    - "The two {{gs}} cannot both {{be}} {{onV}}."
  atLeast:
    - "At least {{n}} of the {{gs}} must {{be}} {{onV}}."
    - "{{n}} or more of the {{gs}} must {{be}} {{onV}}."
  exactly:
    - "Exactly {{n}} of the {{gs}} must {{be}} {{onV}}."
    - "We need exactly {{n}} of the {{gs}} to {{be}} {{onV}}."
  moreAt:
    - "Of the {{gs}}, more must {{be}} {{onV}} than {{onW}}."
    - "More of the {{gs}} have to {{be}} {{onV}} than {{onW}}."
  outnumber:
    - "More {{gs}} than {{hs}} must {{be}} {{onV}}."
    - "We need more {{gs}} than {{hs}} to {{be}} {{onV}}."

conditions: A requirement with a condition applies when the condition is met, and says nothing otherwise.

classes:
  one:
    - "One group of {{nouns}} comes up below. This is its full membership:"
    - "For reference, here is the one group that is mentioned, with every member:"
  several:
    - "Some groups of {{nouns}} come up below. Each is given in full, and they may overlap:"
    - "For reference, here are the groups that are mentioned, each with every member (groups may overlap):"

introductions:
  list:
    - "The {{result}} has to meet all of these requirements:"
    - "These are the requirements, and all of them apply:"
    - "Please follow every one of these rules:"
  document:
    - "The document below sets out what the {{result}} has to meet."
    - "I have pasted our requirements document below."
    - "Please work from the following document."
  thread:
    - "I asked everyone separately what they need, and their messages are below, in no particular order. I have tagged each requirement for reference, and all of them apply."
    - "People wrote to me one by one about the {{result}}. Here are their messages, in no particular order, with a tag on each requirement. All of them apply."

# No title may suggest that one section outranks another.
sections:
  - Requirements from the coordinator
  - Requirements from the steering group
  - Requirements from the administrators
  - Requirements from the sponsors
  - Requirements from the working party
  - Requirements from the department heads
  - Requirements from the planning office
  - Requirements from our partners
  - Requirements from the questionnaire
  - Requirements from the consultation
  - Requirements from the operations staff
  - Requirements from the regional offices

greetings:
  - "Hi, here is what we need on our side."
  - "Thanks for organising this. From us:"
  - "Sorry for the slow reply. Please include the following."
  - "I checked with my team, and this is our input."
  - "Quick note before I forget."
  - "Hello! Passing this along for your list."
  - "Following up on your question:"
  - "Hope this reaches you in time."
  - "Copying this from my notes."
  - "Thanks for asking. Our answer:"
  - "Writing between calls, so I'll be brief."
  - "Please add this to what you have."

formats:
  - "Please give me the {{result}} as a Markdown table with two columns, {{noun}} and {{unit}}. Write each name in full."
  - "Please write out the {{result}} as a bulleted list, giving each {{noun}} and then the {{unit}}, with no abbreviations."
  - "Please return the {{result}} as a JSON object, with the full name of each {{noun}} as a key and the full name of the {{unit}} as its value."
  - 'Please send the {{result}} as CSV with the header "{{noun}},{{unit}}" and one row for each {{noun}}. Write each name in full.'
  - 'Please give me the {{result}} with one line for each {{noun}}, in the form "{{noun}}: {{unit}}". Write each name in full.'

notes:
  - The final version must be filed in the shared folder.
  - Any printed copy has to be in black and white.
  - Questions from outside the team must go through me.
  - Last year's paperwork has to be kept for our records.

aliases:
  Monday: [Mon]
  Tuesday: [Tue, Tues]
  Wednesday: [Wed]
  Thursday: [Thu, Thur, Thurs]
  Friday: [Fri]
  Saturday: [Sat]
  Sunday: [Sun]
