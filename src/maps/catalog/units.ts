export interface Unit {
  symbol: string;
  dimension: string;
  /** The size in the dimension's first unit. */
  factor: number;
}

/** By dimension: a factor, then the symbol and its other spellings. */
const definitions: Record<string, [factor: number, spellings: string][]> = {
  length: [
    [1, 'm,meter,meters,metre,metres'],
    [1000, 'km,kilometer,kilometers,kilometre,kilometres'],
    [0.01, 'cm'],
    [0.001, 'mm'],
    [0.3048, "ft,foot,feet,'"],
    [0.0254, 'in,inch,inches,"'],
    [0.9144, 'yd,yards'],
    [1609.344, 'mi,mile,miles'],
  ],
  area: [
    [1, 'm²,m2,sqm,sq m'],
    [1e6, 'km²,km2,sq km'],
    [1e4, 'ha,hectare,hectares'],
    [0.09290304, 'ft²,sqft,sq ft'],
    [4046.8564224, 'ac,acre,acres'],
  ],
  mass: [
    [1, 'kg'],
    [0.001, 'g'],
    [1000, 't,tonnes'],
    [0.45359237, 'lb,lbs'],
  ],
  speed: [
    [1, 'km/h,kmh,kph'],
    [1.609344, 'mph'],
    [3.6, 'm/s'],
  ],
  duration: [
    [1, 's,sec,seconds'],
    [60, 'min,minutes'],
    [3600, 'h,hour,hours'],
    [86_400, 'days,day'],
  ],
  power: [
    [1, 'kW'],
    [1000, 'MW'],
  ],
  voltage: [
    [1, 'V'],
    [1000, 'kV'],
  ],
};
const standaloneUnits = ['%', '°', '°C', '°F', 'm³,m3', 'kWh', 'dB', 'years,year'];
const currencies = ['$,USD,US$', '€,EUR', '£,GBP', 'CHF', 'CAD', 'AUD', 'JPY', 'CNY', 'kr', 'zł'];

const units = new Map<string, Unit>();

function defineUnit(spellings: string, dimension = spellings, factor = 1): void {
  const names = spellings.split(',');
  for (const name of names) units.set(name, { symbol: names[0]!, dimension, factor });
}

for (const [dimension, entries] of Object.entries(definitions))
  for (const [factor, spellings] of entries) defineUnit(spellings, dimension, factor);
for (const spellings of [...standaloneUnits, ...currencies]) defineUnit(spellings);

/** A one-letter symbol is case-sensitive, because "5M" may mean five million. */
export function findUnit(text: string): Unit | undefined {
  const unit = units.get(text) ?? (text.length > 1 ? units.get(text.toLowerCase()) : undefined);
  if (unit || !/^[A-Z]{0,2}\p{Sc}$/u.test(text)) return unit;
  return { symbol: text, dimension: text, factor: 1 };
}

/** NaN when the units measure different dimensions. */
export function convertUnit(value: number, from: Unit, to: Unit): number {
  if (from.dimension !== to.dimension) return NaN;
  if (from.factor === to.factor) return value;
  return Number(((value * from.factor) / to.factor).toPrecision(15));
}
