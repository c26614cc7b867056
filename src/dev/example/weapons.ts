import type { TdfDraft } from "../../formats/tdf/write-tdf.ts";

const EFFECTS = {
  soundhit: "boom",
  explosiongaf: "effects",
  explosionart: "blast",
  waterexplosiongaf: "effects",
  waterexplosionart: "splash",
};

export function laser(ID: number, name: string, damage: number): TdfDraft {
  const flight = { lineofsight: 1, beamweapon: 1, range: 300, reloadtime: 0.8, weaponvelocity: 900 };
  return { ID, name, ...flight, soundstart: "zap", ...EFFECTS, DAMAGE: { default: damage } };
}

export function cannon(ID: number, name: string, damage: number): TdfDraft {
  const flight = { ballistic: 1, model: "shell", range: 240 + damage, reloadtime: 1.6, weaponvelocity: 320 };
  return { ID, name, ...flight, soundstart: "cannon", ...EFFECTS, DAMAGE: { default: damage } };
}

export function explosion(ID: number, name: string, damage: number): TdfDraft {
  return { ID, name, areaofeffect: 64, ...EFFECTS, DAMAGE: { default: damage } };
}
