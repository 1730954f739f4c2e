entities: [backup, migration, audit, review, deploy]
values: [Monday, Tuesday, Wednesday, Thursday, Friday]
distinct: true
rules:
  - text: The backup is on an earlier day than the migration.
    logic: backup < migration
  - text: The audit is on an earlier day than the deploy.
    logic: audit < deploy
  - text: The review is on the day right before the deploy.
    logic: review + 1 == deploy
  - text: The audit is not on Monday.
    logic: audit != 1
  - text: The migration is on an earlier day than the review.
    logic: migration < review
  - text: The migration is not on Tuesday.
    logic: migration != 2
  - text: The backup is on an earlier day than the deploy.
    logic: backup < deploy
