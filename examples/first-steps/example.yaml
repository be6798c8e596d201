env: {TAG: "1.10"}
