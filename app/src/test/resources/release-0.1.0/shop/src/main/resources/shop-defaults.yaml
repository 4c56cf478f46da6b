config:
  shop.currency: EUR
