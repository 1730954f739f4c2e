defaults: { unit: seat, verb: sit, preposition: in, result: seating plan }

setup:
  - 'There are {{entityCount}} {{nouns}}: {{entities}}. The {{valueCount}} {{units}} form one straight row, {{values}}, with {{first}} at the far left and {{last}} at the far right; "left" always means toward {{first}}. Each {{noun}} gets exactly one {{unit}}, and each {{unit}} gets exactly one {{noun}}. Neighbouring {{units}} count as one {{unit}} apart.'
  - 'We have a single straight row of {{valueCount}} {{units}}: {{values}}, from left to right. "Left" always means toward {{first}}, and "right" toward {{last}}. The {{entityCount}} {{nouns}} are {{entities}}. Every {{noun}} needs exactly one {{unit}}, and no two can share one. Neighbouring {{units}} count as one {{unit}} apart.'

templates:
  someAt:
    - "One of the {{gs}} must {{be}} {{onV}}."
    - "{{v}} has to go to one of the {{gs}}."
  by:
    - "{{a}} must {{be}} {{onV}} or somewhere to the left of it."
    - "{{a}} cannot {{be}} anywhere to the right of {{v}}."
  from:
    - "{{a}} must {{be}} {{onV}} or somewhere to the right of it."
    - "{{a}} cannot {{be}} anywhere to the left of {{v}}."
  atEnd:
    - "{{a}} must {{be}} at one of the two ends of the row."
    - "{{a}} has to have an end {{unit}}."
  notAtEnd:
    - "{{a}} must not {{be}} at either end of the row."
    - "{{a}} cannot have an end {{unit}}."
  before:
    - "{{a}} must {{be}} somewhere to the left of {{b}}."
    - "{{b}} has to {{be}} somewhere to the right of {{a}}."
    - "Put {{a}} somewhere to the left of {{b}}."
  rightAfter:
    - "{{a}} must {{be}} immediately to the right of {{b}}."
    - "{{b}} has to {{be}} immediately to the left of {{a}}."
  exactlyAfter:
    - "{{a}} must {{be}} exactly {{nUnits}} to the right of {{b}}."
    - "{{b}} has to {{be}} exactly {{nUnits}} to the left of {{a}}."
  atLeastAfter:
    - "{{a}} must {{be}} at least {{nUnits}} to the right of {{b}}."
    - "{{b}} has to {{be}} at least {{nUnits}} to the left of {{a}}."
  within:
    - "{{a}} must {{be}} at most {{nUnits}} away from {{b}}, on either side."
    - "{{a}} has to {{be}} within {{nUnits}} of {{b}}."
  gap:
    - "There must be exactly {{nUnits}} between {{a}} and {{b}}, in either order."
    - "{{a}} and {{b}} have to be separated by exactly {{nNouns}}, in either order."
  adjacent:
    - "{{a}} must {{be}} directly next to {{b}}, on either side."
    - "{{a}} and {{b}} have to {{be}} side by side, in either order."
  notAdjacent:
    - "{{a}} must not {{be}} directly next to {{b}}."
    - "{{a}} and {{b}} cannot {{be}} side by side."
  between:
    - "{{a}} must {{be}} somewhere between {{b}} and {{c}}, with those two in either order."
    - "{{b}} and {{c}} have to {{be}} on opposite sides of {{a}}, at any distance."
  beforeEither:
    - "{{a}} must not {{be}} to the right of both {{b}} and {{c}}."
    - "{{a}} has to {{be}} somewhere to the left of {{b}}, of {{c}}, or of both."
  ifBefore:
    - "If {{a}} {{is}} anywhere to the left of {{b}}, then {{c}} must {{be}} somewhere to the left of {{d}}."
    - "{{c}} has to {{be}} somewhere to the left of {{d}} if {{a}} {{is}} anywhere to the left of {{b}}."
  sameSide:
    - "{{a}} and {{b}} must both {{be}} somewhere to the right of {{v}}, or else neither of them may."
    - "If either {{a}} or {{b}} {{is}} anywhere to the right of {{v}}, the other has to {{be}} somewhere to the right of {{v}} too."
  otherSide:
    - "Either {{a}} or {{b}} must {{be}} somewhere to the right of {{v}}, but not both."
    - "One of {{a}} and {{b}} has to {{be}} somewhere to the right of {{v}}, and the other must not."
  beforeAll:
    - "{{a}} must {{be}} to the left of every {{g}}."
    - "Every {{g}} has to {{be}} somewhere to the right of {{a}}."
  afterAll:
    - "{{a}} must {{be}} to the right of every {{g}}."
    - "Every {{g}} has to {{be}} somewhere to the left of {{a}}."
  allBeforeAll:
    - "Every {{g}} must {{be}} to the left of every {{h}}."
    - "Every {{h}} has to {{be}} somewhere to the right of every {{g}}."
  allBy:
    - "Every {{g}} must {{be}} {{onV}} or somewhere to the left of it."
    - "No {{g}} may {{be}} anywhere to the right of {{v}}."
  allFrom:
    - "Every {{g}} must {{be}} {{onV}} or somewhere to the right of it."
    - "No {{g}} may {{be}} anywhere to the left of {{v}}."
  allWithin:
    - "Every {{g}} must {{be}} between {{v}} and {{w}} inclusive."
    - "No {{g}} may {{be}} to the left of {{v}} or to the right of {{w}}."
  countBy:
    - "Exactly {{n}} of the {{gs}} must {{be}} {{onV}} or somewhere to the left of it."
    - "We need exactly {{n}} of the {{gs}} to {{be}} {{onV}} or to the left of it."
  adjacentToSome:
    - "{{a}} must {{be}} directly next to at least one {{g}}."
    - "At least one of the {{gs}} has to {{be}} directly beside {{a}}."
  adjacentToNone:
    - "{{a}} must not {{be}} directly next to any {{g}}."
    - "{{gs}} cannot {{be}} directly beside {{a}}."
  noTwoAdjacent:
    - "No two {{gs}} may {{be}} side by side."
    - "{{gs}} cannot {{be}} next to each other."
  together:
    - "The {{gs}} must {{be}} together in one unbroken block, in any order."
    - "All of the {{gs}} have to {{be}} {{on}} consecutive {{units}}, in any order, with no other {{noun}} in between."
