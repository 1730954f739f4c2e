import { markdownOf } from '../../../output/markdown.js';
import type { Overview } from './overview.js';
import {
  failuresSection,
  findingSection,
  ratesSection,
  slicesSection,
  steadinessSection,
  TITLE,
  unsettledSection,
} from './sections.js';
import { settingsSection } from './settings.js';

const SECTIONS = [
  findingSection,
  ratesSection,
  unsettledSection,
  failuresSection,
  slicesSection,
  steadinessSection,
  settingsSection,
];

export function markdownReport(overview: Overview): string {
  return markdownOf(
    TITLE,
    SECTIONS.flatMap((section) => section(overview)),
  );
}
