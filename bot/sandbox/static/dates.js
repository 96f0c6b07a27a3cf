// Times as one person sees them: in their zone and their locale.

const DAY = 86_400_000;
const CLOCK = { hour: "numeric", minute: "2-digit" };
const DATES = {
  date: { dateStyle: "long" },
  date_short: { dateStyle: "medium" },
  date_long: { dateStyle: "full" },
};

function format(date, viewer, options, locale = viewer.locale) {
  return new Intl.DateTimeFormat(locale, { timeZone: viewer.tz, ...options }).format(date);
}

function isoDay(date, viewer) {
  return format(date, viewer, { dateStyle: "short" }, "sv");
}

export function clock(date, viewer) {
  return format(date, viewer, CLOCK);
}

/** Fill in the template of a <!date> token, or return null if Slack would show the fallback instead. */
export function fillDate(template, date, viewer) {
  if (Number.isNaN(date.getTime())) return null;
  const daysAway = (Date.parse(isoDay(date, viewer)) - Date.parse(isoDay(new Date(), viewer))) / DAY;
  const relative = new Intl.RelativeTimeFormat(viewer.locale, { numeric: "auto" });
  const parts = {
    date_num: isoDay(date, viewer),
    time: clock(date, viewer),
    time_secs: format(date, viewer, { ...CLOCK, second: "2-digit" }),
  };
  for (const [name, options] of Object.entries(DATES)) {
    parts[name] = format(date, viewer, options);
    parts[`${name}_pretty`] = Math.abs(daysAway) <= 1 ? relative.format(daysAway, "day") : parts[name];
  }
  const filled = template.replace(/\{(\w+)\}/g, (whole, name) => (Object.hasOwn(parts, name) ? parts[name] : whole));
  return /\{\w+\}/.test(filled) ? null : filled;
}
