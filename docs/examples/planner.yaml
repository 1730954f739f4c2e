system: You are the planning step of an automated service. Spell each item and slot as the request does.
schema: planner.schema.json
plan: { path: assignments, entity: item, value: slot }
