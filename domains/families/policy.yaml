defaults: { unit: decision, verb: be, preposition: "", result: decision list }

setup:
  - "There are {{entityCount}} {{nouns}}: {{entities}}. Each gets exactly one of {{valueCount}} {{units}}, which are {{quotedValues}}. Except where a requirement says otherwise, any number of {{nouns}}, or none, may get each {{unit}}. The requirements are the only criteria."
  - "The {{entityCount}} {{nouns}} are {{entities}}. The {{units}} open to us are {{quotedValues}}, and every {{noun}} needs exactly one of them. Several {{nouns}} may get the same {{unit}}, and any {{unit}} may go unused. Go by the requirements alone."

templates:
  same:
    - "{{a}} and {{b}} must get the same {{unit}}."
    - "{{a}} has to get the same {{unit}} as {{b}}."
  different:
    - "{{a}} and {{b}} must get different {{units}}."
    - "{{a}} cannot get the same {{unit}} as {{b}}."
  ifThenSame:
    - "If {{a}} {{is}} {{onV}}, then {{b}} must get the same {{unit}} as {{c}}."
    - "If {{a}} {{is}} {{onV}}, {{b}} and {{c}} have to get the same {{unit}} as each other."
  allSame:
    - "All of the {{gs}} must get the same {{unit}}."
    - "The {{gs}} all have to be decided the same way."
  allDifferent:
    - "No two {{gs}} may get the same {{unit}}."
    - "Each {{g}} has to get a different {{unit}}."
  withSome:
    - "{{a}} must get the same {{unit}} as at least one {{g}}."
    - "At least one of the {{gs}} has to get the same {{unit}} as {{a}}."
  withNone:
    - "{{a}} must not get the same {{unit}} as any {{g}}."
    - "{{gs}} cannot get the same {{unit}} as {{a}}."
