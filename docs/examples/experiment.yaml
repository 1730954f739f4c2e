set: first
out: runs/prompts
runs: 3
budget: 20
prompts: [plain, stop-on-conflict]
temperatures: [0, 0.7]
models:
  - model: compatible:my-model
    baseUrl: http://localhost:8000/v1
    price: { input: 0, output: 0 }
  - model: openai:my-reasoning-model
    temperature: default
    reasoningEffort: low
    rpm: 500
    price: { input: 1.25, output: 10 }
  - baseline:pairwise
