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
    - "{{a}} can {{be}} no further right than {{v}}."
  from:
    - "{{a}} must {{be}} {{onV}} or somewhere to the right of it."
    - "{{a}} can {{be}} no further left than {{v}}."
  atEnd:
    - "{{a}} must {{be}} at one of the two ends of the row."
    - "{{a}} has to {{be}} {{on}} either the leftmost or the rightmost {{unit}}."
  notAtEnd:
    - "{{a}} must not {{be}} at either end of the row."
    - "{{a}} can {{be}} {{on}} neither the leftmost nor the rightmost {{unit}}."
  before:
    - "{{a}} must {{be}} somewhere to the left of {{b}}."
    - "{{b}} has to {{be}} somewhere to the right of {{a}}."
    - "{{a}} has to {{be}} further left than {{b}}."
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
    - "{{a}} has to {{be}} no more than {{nUnits}} away from {{b}}, to the left or to the right."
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
    - "{{a}} must {{be}} further left than at least one of {{b}} and {{c}}."
    - "{{a}} has to {{be}} somewhere to the left of {{b}}, of {{c}}, or of both."
  ifBefore:
    - "If {{a}} {{is}} anywhere to the left of {{b}}, then {{c}} must {{be}} somewhere to the left of {{d}}."
    - "Should {{a}} {{be}} further left than {{b}}, {{c}} has to {{be}} further left than {{d}}."
  sameSide:
    - "{{a}} and {{b}} must either both {{be}} further right than {{v}}, or both {{be}} no further right than that."
    - "If either {{a}} or {{b}} {{is}} further right than {{v}}, then both of them must {{be}} further right than {{v}}."
  otherSide:
    - "Exactly one of {{a}} and {{b}} must {{be}} further right than {{v}}."
    - "One of {{a}} and {{b}} has to {{be}} somewhere to the right of {{v}}, and the other must not."
  beforeAll:
    - "{{a}} must {{be}} further left than every {{g}}."
    - "All of the {{gs}} have to {{be}} somewhere to the right of {{a}}."
  afterAll:
    - "{{a}} must {{be}} further right than every {{g}}."
    - "All of the {{gs}} have to {{be}} somewhere to the left of {{a}}."
  allBeforeAll:
    - "Every {{g}} must {{be}} further left than every {{h}}."
    - "All of the {{hs}} have to {{be}} somewhere to the right of all of the {{gs}}."
  allBy:
    - "Every {{g}} must {{be}} {{onV}} or somewhere to the left of it."
    - "No {{g}} may {{be}} further right than {{v}}."
  allFrom:
    - "Every {{g}} must {{be}} {{onV}} or somewhere to the right of it."
    - "No {{g}} may {{be}} further left than {{v}}."
  allWithin:
    - "Every {{g}} must {{be}} in the part of the row from {{v}} to {{w}}, both included."
    - "No {{g}} may {{be}} further left than {{v}} or further right than {{w}}."
  countBy:
    - "Exactly {{n}} of the {{gs}} must {{be}} in the part of the row from the left end up to and including {{v}}."
    - "The number of {{gs}} that {{are}} no further right than {{v}} has to be exactly {{n}}."
  adjacentToSome:
    - "{{a}} must {{be}} directly next to at least one {{g}}."
    - "At least one of the {{gs}} has to {{be}} directly beside {{a}}."
  adjacentToNone:
    - "{{a}} must not {{be}} directly next to any {{g}}."
    - "None of the {{gs}} can {{be}} directly beside {{a}}."
  noTwoAdjacent:
    - "No two {{gs}} may {{be}} side by side."
    - "None of the {{gs}} can {{be}} directly next to another of them."
  together:
    - "The {{gs}} must {{be}} together in one unbroken block, in any order."
    - "All of the {{gs}} have to {{be}} {{on}} consecutive {{units}}, in any order, with no other {{noun}} in between."
