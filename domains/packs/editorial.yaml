name: editorial
family: schedule
result: editorial calendar
background:
  - I edit a members' magazine that carries one long feature in each edition. The features below are all written, and none of them is tied to a season.
  - Our newsletter runs a single lead article in every edition. We've built up a stock of stand-alone pieces, and the designer wants to know the running order.
  - I'm planning the next stretch of our journal, with one cover story in each edition. All of the stories are finished and can be read on their own.
noun: article
entities:
  [
    architecture article,
    ceramics article,
    cycling article,
    folklore article,
    geology article,
    jazz article,
    language article,
    photography article,
    railway article,
    textiles article,
    wildlife article,
    cookery article,
  ]
qualifiers: [Austin, Berlin, Cairo, Dublin, Geneva, Lagos, Lisbon, Mumbai, Osaka, Sydney, Toronto]
unit: edition
verb: appear
preposition: in
classPhrase: tagged {{name}}
classNames: [interview, long read, history, travel, profile, opinion, illustrated, community, reader's choice, archive]
notes:
  - Headlines must be in sentence case.
  - Every photograph needs a credit.
  - Quotations have to be checked with the person quoted.
  - Images must have alternative text on the website.
  - Contributors have to be paid by bank transfer.
