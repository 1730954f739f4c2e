defaults: { unit: day, verb: take place, preposition: "on", result: schedule }

setup:
  - "There are {{entityCount}} {{nouns}}: {{entities}}. We have a single run of {{valueCount}} {{units}}, in this order: {{values}}. Each {{noun}} gets exactly one {{unit}}, and each {{unit}} gets exactly one {{noun}}. Neighbouring {{units}} in that order count as one {{unit}} apart."
  - "The {{result}} covers {{valueCount}} {{units}} and does not repeat. In order, they are {{values}}. The {{entityCount}} {{nouns}} are {{entities}}. Every {{noun}} needs exactly one {{unit}}, and no two can share one. Neighbouring {{units}} in that order count as one {{unit}} apart."

templates:
  someAt:
    - "One of the {{gs}} must {{be}} {{onV}}."
    - "{{v}} has to go to one of the {{gs}}."
  by:
    - "{{a}} must {{be}} no later than {{v}}."
    - "{{a}} has to {{be}} {{onV}} at the latest."
  from:
    - "{{a}} must not {{be}} before {{v}}."
    - "{{a}} has to {{be}} {{onV}} or later."
  atEnd:
    - "{{a}} must {{be}} {{on}} either the first or the last {{unit}}."
    - "{{a}} has to come either first or last."
  notAtEnd:
    - "{{a}} must not {{be}} {{on}} the first or the last {{unit}}."
    - "{{a}} cannot come first or last."
  before:
    - "{{a}} must {{be}} {{on}} an earlier {{unit}} than {{b}}."
    - "{{a}} has to {{be}} at some point before {{b}}."
    - "{{b}} must {{be}} {{on}} a later {{unit}} than {{a}}."
  rightAfter:
    - "{{a}} must {{be}} {{on}} the {{unit}} right after {{b}}."
    - "{{b}} has to {{be}} exactly one {{unit}} before {{a}}."
  exactlyAfter:
    - "{{a}} must {{be}} exactly {{nUnits}} after {{b}}."
    - "{{b}} has to {{be}} exactly {{nUnits}} earlier than {{a}}."
  atLeastAfter:
    - "{{a}} must {{be}} at least {{nUnits}} after {{b}}."
    - "{{b}} has to {{be}} at least {{nUnits}} earlier than {{a}}."
  within:
    - "{{a}} and {{b}} must {{be}} at most {{nUnits}} apart, in either order."
    - "{{a}} and {{b}} have to {{be}} no more than {{nUnits}} apart, in either direction."
  gap:
    - "There must be exactly {{nNouns}} between {{a}} and {{b}}, in either order."
    - "{{a}} and {{b}} have to be separated by exactly {{nNouns}}, in either order."
  adjacent:
    - "{{a}} and {{b}} must {{be}} {{on}} consecutive {{units}}, in either order."
    - "{{a}} has to {{be}} either right before or right after {{b}}."
  notAdjacent:
    - "{{a}} and {{b}} must not {{be}} {{on}} consecutive {{units}}, whichever comes first."
    - "{{a}} cannot {{be}} right before or right after {{b}}."
  between:
    - "{{a}} must {{be}} at some point between {{b}} and {{c}}, with those two in either order."
    - "{{a}} has to {{be}} sometime between {{b}} and {{c}}, whichever of those comes first."
  beforeEither:
    - "{{a}} must {{be}} before {{b}} or before {{c}}, or before both."
    - "Of {{a}}, {{b}} and {{c}}, {{a}} cannot come last."
  ifBefore:
    - "If {{a}} {{is}} earlier than {{b}}, then {{c}} must {{be}} earlier than {{d}}."
    - "{{c}} has to {{be}} before {{d}} if {{a}} {{is}} before {{b}}."
  sameSide:
    - "{{a}} and {{b}} must either both {{be}} after {{v}}, or both {{be}} {{onV}} or earlier."
    - "If either {{a}} or {{b}} {{is}} after {{v}}, the other has to {{be}} after {{v}} too."
  otherSide:
    - "Either {{a}} or {{b}} must {{be}} after {{v}}, but not both."
    - "One of {{a}} and {{b}} has to {{be}} later than {{v}}, and the other must not."
  beforeAll:
    - "{{a}} must {{be}} earlier than every {{g}}."
    - "No {{g}} may {{be}} earlier than {{a}}."
  afterAll:
    - "{{a}} must {{be}} later than every {{g}}."
    - "Every {{g}} has to {{be}} before {{a}}."
  allBeforeAll:
    - "Every {{g}} must {{be}} earlier than every {{h}}."
    - "The {{gs}} all have to {{be}} before the first of the {{hs}}."
  allBy:
    - "Every {{g}} must {{be}} {{onV}} or earlier."
    - "No {{g}} may {{be}} later than {{v}}."
  allFrom:
    - "Every {{g}} must {{be}} {{onV}} or later."
    - "No {{g}} may {{be}} earlier than {{v}}."
  allWithin:
    - "Every {{g}} must {{be}} no earlier than {{v}} and no later than {{w}}."
    - "The {{gs}} have to {{be}} between {{v}} and {{w}} inclusive."
  countBy:
    - "Exactly {{n}} of the {{gs}} must {{be}} {{onV}} or earlier."
    - "We need exactly {{n}} of the {{gs}} to {{be}} {{onV}} or earlier."
  adjacentToSome:
    - "{{a}} must {{be}} right before or right after at least one {{g}}."
    - "At least one {{g}} has to {{be}} exactly one {{unit}} before or after {{a}}."
  adjacentToNone:
    - "No {{g}} may {{be}} right before or right after {{a}}."
    - "{{gs}} cannot {{be}} {{on}} the {{unit}} just before or just after {{a}}."
  noTwoAdjacent:
    - "No two {{gs}} may {{be}} {{on}} consecutive {{units}}."
    - "{{gs}} cannot {{be}} back to back with each other."
  together:
    - "The {{gs}} must {{be}} {{on}} consecutive {{units}}, in any order."
    - "All of the {{gs}} have to {{be}} back to back, in any order, with no other {{noun}} in between."
