CREATE TABLE orders (
  id INTEGER PRIMARY KEY,
  customer TEXT NOT NULL,
  status TEXT NOT NULL CHECK (status IN ('pending', 'shipped', 'delivered', 'cancelled')),
  total_cents INTEGER NOT NULL,
  placed TEXT NOT NULL,
  note TEXT NOT NULL DEFAULT ''
);

WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 500)
INSERT INTO orders (id, customer, status, total_cents, placed)
SELECT
  n,
  'customer' || (n % 40) || '@example.com',
  CASE WHEN n > 480 THEN 'pending' WHEN n > 440 THEN 'shipped' WHEN n % 25 = 0 THEN 'cancelled' ELSE 'delivered' END,
  500 + n * 731 % 20000,
  date('2026-01-01', '+' || (n / 2) || ' days')
FROM numbers;

UPDATE orders SET status = 'pending', note = 'Still not here. Please send it to the side door.' WHERE id = 42;
