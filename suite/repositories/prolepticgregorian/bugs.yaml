version: 1
bugs:
  # Every other century is a leap year.
  - function: date.is_leap
    piece: "year % 400 == 0"
    text: "year % 200 == 0"
    law: month_laws.leap_characterization
    input: ["1800"]
  # February follows the Julian rule.
  - function: date.days_in_month
    piece: "month == 2 && is_leap(year)"
    text: "month == 2 && year % 4 == 0"
    law: month_laws.days_in_month_feb
    input: ["1900"]
  # A month's last day is left out.
  - function: date.valid_date
    piece: "d.day <= days_in_month(d.year, d.month)"
    text: "d.day < days_in_month(d.year, d.month)"
    law: month_laws.valid_leap_feb29
    input: ["2024"]
  # The leap day is counted before February.
  - function: date.ymd2ord
    piece: "month > 2 && is_leap(year)"
    text: "month >= 2 && is_leap(year)"
    law: ordinal_laws.ord_unit_step
    input: ["date.Date(2024, 1, 31)", "date.Date(2024, 2, 1)"]
  # A year's last day falls into the next.
  - function: date.ord2ymd
    piece: "days_before_year(guess) < ordinal"
    text: "days_before_year(guess) <= ordinal"
    law: inverse_laws.ord2ymd_left_inverse
    input: ["date.Date(2000, 12, 31)"]
  # The week starts on Sunday.
  - function: date.weekday
    piece: "((ymd2ord(d) + 6) % 7) as u32"
    text: "(ymd2ord(d) % 7) as u32"
    law: weekday_laws.weekday_known
    input: []
