version: 2
modules:
  - name: lists
  - name: calendar
  - name: date
  - name: month_laws
  - name: ordinal_laws
  - name: inverse_laws
  - name: weekday_laws
