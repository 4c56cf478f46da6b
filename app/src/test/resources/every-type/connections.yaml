isobar: 1

connections:
  prices: {type: sql, properties: {database: prices.mv.db}}
