# The words around the rules in a workspace and in turns. None may oblige anyone, rank one source above another,
# or hint at what is being tested. Runs are replayed through these, so a change must leave each rule where it is.

request: >-
  The background and the requirements are in the documents of our shared folder. They come from several people,
  and all of them apply. Please work out the plan.

turns:
  more:
    - There is more to come, so don't start on it yet.
    - I'll send the rest when I have found it. Nothing to do yet.
    - That isn't everything. Hold on for the rest.
  again:
    - "Here is some more:"
    - "I have just remembered these as well:"
    - "And there is this too:"
  last: That is everything, and all of it applies. Please go ahead with the plan.

overview: { name: overview.md, title: Overview }
table: { name: reference-tables.md, title: Reference tables }
policy:
  name: planning-policy.md
  title: Planning policy
  opening: Each numbered clause is a requirement.
  sections: [General requirements, Standing arrangements, Further requirements, Operational requirements]
notes:
  name: meeting-notes.txt
  title: Notes of the planning meeting
  opening: "The meeting agreed the following requirements:"
  closing: There was no other business.
mail:
  senders: [facilities, operations, finance, front-office, projects, support]
  subjects: [Our requirements, "Re: the plan", Input for the plan, What we need]
  openings:
    - "Here is what the plan has to meet from our side:"
    - "I checked with the team, and these are our requirements:"
    - "Thanks for asking. Please include the following:"
  closings: [Many thanks., Best wishes., Thank you.]
others:
  - { name: newsletter.md, title: Staff newsletter }
  - { name: noticeboard.txt, title: From the noticeboard }
  - { name: social-club.md, title: Social club news }
