fields: []
