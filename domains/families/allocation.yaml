defaults: { unit: location, verb: go, preposition: in, result: allocation }

setup:
  - "There are {{entityCount}} {{nouns}}: {{entities}}. The {{valueCount}} {{units}} are {{values}}. Each {{noun}} must {{be}} {{on}} exactly one of them. Several {{nouns}} may share one {{unit}}, any {{unit}} may be left unused, and the only limits are those in the requirements."
  - "We have {{valueCount}} {{units}}: {{values}}. The {{entityCount}} {{nouns}} are {{entities}}. Every {{noun}} has to {{be}} {{on}} exactly one {{unit}}. Except where a requirement says otherwise, each {{unit}} can take any number of {{nouns}}, or none."

sizes: "The {{measure}} of each {{noun}}:"

templates:
  same:
    - "{{a}} and {{b}} must {{be}} {{on}} the same {{unit}}."
    - "{{a}} has to {{be}} {{on}} the same {{unit}} as {{b}}."
  different:
    - "{{a}} and {{b}} must {{be}} {{on}} different {{units}}."
    - "{{a}} cannot {{be}} {{on}} the same {{unit}} as {{b}}."
  ifThenSame:
    - "If {{a}} {{is}} {{onV}}, then {{b}} must {{be}} {{on}} the same {{unit}} as {{c}}."
    - "If {{a}} {{is}} {{onV}}, {{b}} and {{c}} have to {{be}} {{on}} the same {{unit}} as each other."
  allSame:
    - "All of the {{gs}} must {{be}} {{on}} the same {{unit}}."
    - "The {{gs}} all have to {{be}} {{on}} a single {{unit}}, whichever it is."
  allDifferent:
    - "No two {{gs}} may {{be}} {{on}} the same {{unit}}."
    - "Each {{g}} has to {{be}} {{on}} a different {{unit}}."
  withSome:
    - "{{a}} must {{be}} {{on}} the same {{unit}} as at least one {{g}}."
    - "At least one of the {{gs}} has to {{be}} {{on}} the same {{unit}} as {{a}}."
  withNone:
    - "{{a}} must not {{be}} {{on}} the same {{unit}} as any {{g}}."
    - "{{gs}} cannot {{be}} {{on}} the same {{unit}} as {{a}}."
  capacity:
    - "The total {{measure}} of the {{nouns}} that {{are}} {{onV}} must not exceed {{limit}}."
    - "Keep the total {{measure}} {{onV}} to {{limit}} or less."
  groupCapacity:
    - "{{gs}} must not take up more than {{limit}} of the total {{measure}} {{onV}}."
    - "{{gs}} can account for at most {{limit}} of the total {{measure}} {{onV}}."
  headcount:
    - "At most {{nNouns}} may {{be}} {{onV}}."
    - "{{v}} can take no more than {{nNouns}}."
