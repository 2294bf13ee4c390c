import { expect, test } from "vitest";
import { typeColumn } from "./column.ts";

test.each([
  [["1", "2", null], "int", [1, 2, null], []],
  [["9007199254740993"], "int", [9007199254740993n], []],
  [["12345678901234567890123"], "text", ["12345678901234567890123"], []],
  [
    ["1", "2", "+4915112345678"],
    "text",
    ["1", "2", "+4915112345678"],
    ['kept as text, since "+4915112345678" may be an identifier'],
  ],
  [["09", "10"], "text", ["09", "10"], ['kept as text for the leading zero in "09"']],
  [["0.10000000000000001", "2."], "real", [0.1, 2], []],
  [["5.00", "12.00"], "real", [5, 12], []],
  [
    ["12345678901234567.89"],
    "real",
    [12345678901234568],
    ['numbers such as "12345678901234567.89" are rounded to about 16 digits'],
  ],
  [["50%", "0.5"], "text", ["50%", "0.5"], ["kept as text, since only some cells are in %"]],
  [["+4915112345678"], "text", ["+4915112345678"], []],
  [["1.5", "N/A"], "real", [1.5, null], ['"N/A" is read as NULL']],
  [["1,234", "5,678"], "int", [1234, 5678], ['"1,234" is ambiguous, and is read as 1234']],
  [["1,234", "5,6"], "real", [1.234, 5.6], []],
  [["1.234", "5.678"], "real", [1.234, 5.678], []],
  [["$1,200.00", "-$3.50"], "real", [1200, -3.5], ["in $"]],
  [["１２．５"], "real", [12.5], []],
  [["12.5%"], "real", [12.5], ["in %"]],
  [["$1", "€2"], "text", ["$1", "€2"], ["kept as text, since it mixes $ and €"]],
  [
    ["1", "2", "ask"],
    "mixed",
    [1, 2, "ask"],
    ['numbers, but for 1 text such as "ask"; text compares as greater than any number'],
  ],
  [
    ["01/02/2024"],
    "text",
    ["01/02/2024"],
    ['kept as text, since "01/02/2024" may have the day or the month first'],
  ],
  [
    ["01/02/2024", "13/02/24"],
    "date",
    ["2024-02-01", "2024-02-13"],
    ['years of two digits, as in "13/02/24", are read as 1969 to 2068'],
  ],
  [["2024/1/5 3:04 PM", "2024-01-05T00:00:09"], "date", ["2024-01-05 15:04:00", "2024-01-05 00:00:09"], []],
  [["2024-02-30"], "text", ["2024-02-30"], []],
  [["1.2.24", "1.10.24"], "text", ["1.2.24", "1.10.24"], []],
])("the column %j", (cells, type, values, notes) =>
  expect(typeColumn(cells, false)).toEqual({ type, values, notes }),
);
