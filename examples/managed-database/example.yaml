env: {PR: "7", TAG: 3f2a1c}
