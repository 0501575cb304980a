stable: '2.0'
canary: '2.1'
canary_percent: 10
