import { writeModel } from "../../formats/3do/write-model.ts";
import { writeGaf, type EntryDraft } from "../../formats/gaf/write-gaf.ts";
import type { FileInMemory } from "../../formats/hapi/pack-files.ts";
import { writePcx } from "../../formats/pcx/write-pcx.ts";
import { numbered, writeTdf, writeText, type TdfDraft } from "../../formats/tdf/write-tdf.ts";
import { PALETTE, relight } from "./art/colours.ts";
import { collector, flyer, tank, tower, walker } from "./art/machines.ts";
import { portrait } from "./art/portrait.ts";
import { assemble, type Part } from "./art/solids.ts";
import { filesOf } from "./files-of.ts";
import { unitScript } from "./scripts.ts";

/** The game drops a unit without this very line. */
const REQUIRED_COPYRIGHT = "Copyright 1997 Humongous Entertainment. All rights reserved.";

export interface Unit {
  id: string;
  name: string;
  description: string;
  shape: Part;
  footprint: number;
  metal: number;
  health: number;
  /** Further fields of the FBI. */
  traits: TdfDraft;
}

const walks = (speed: number): TdfDraft => ({
  BMcode: 1,
  canmove: 1,
  MaxVelocity: speed,
  BrakeRate: 0.2,
  TurnRate: 600,
  MovementClass: "GROUND2",
});
const flies = (speed: number): TdfDraft => ({
  BMcode: 1,
  canmove: 1,
  MaxVelocity: speed,
  BrakeRate: 0.2,
  TurnRate: 600,
  canfly: 1,
  cruisealt: 90,
});

export const WARDEN: Unit = {
  id: "LUMCOM",
  name: "Warden",
  description: "Commander",
  shape: walker(),
  footprint: 2,
  metal: 2400,
  health: 3200,
  traits: { ...walks(1.2), Commander: 1, Builder: 1, WorkerTime: 300, Weapon1: "PULSE_LASER" },
};
export const BADGER: Unit = {
  id: "LUMTANK",
  name: "Badger",
  description: "Light Tank",
  shape: tank(false),
  footprint: 2,
  metal: 140,
  health: 900,
  traits: { ...walks(1.9), Weapon1: "LIGHT_CANNON" },
};
export const BEACON: Unit = {
  id: "LUMTOWER",
  name: "Beacon",
  description: "Laser Tower",
  shape: tower(),
  footprint: 2,
  metal: 260,
  health: 1100,
  traits: { BMcode: 0, YardMap: "oooo", Weapon1: "PULSE_LASER" },
};
export const WISP: Unit = {
  id: "LUMSCOUT",
  name: "Wisp",
  description: "Air Scout",
  shape: flyer(10),
  footprint: 2,
  metal: 45,
  health: 120,
  traits: { ...flies(9), RadarDistance: 900 },
};
export const SUNFLOWER: Unit = {
  id: "LUMSOLAR",
  name: "Sunflower",
  description: "Produces Energy",
  shape: collector(),
  footprint: 3,
  metal: 150,
  health: 350,
  traits: { BMcode: 0, YardMap: "ooooooooo", EnergyMake: 25, OnOffable: 1, ActivateWhenBuilt: 1 },
};
export const BULWARK: Unit = {
  id: "BULWARK",
  name: "Bulwark",
  description: "Siege Tank",
  shape: tank(true),
  footprint: 3,
  metal: 780,
  health: 3600,
  traits: { ...walks(1), MovementClass: "GROUND3", Weapon1: "SIEGE_CANNON" },
};
export const HORNET: Unit = {
  id: "HORNET",
  name: "Hornet",
  description: "Gunship",
  shape: flyer(15),
  footprint: 3,
  metal: 320,
  health: 640,
  traits: { ...flies(6), Weapon1: "STINGER" },
};
export const MAYFLY: Unit = {
  id: "MAYFLY",
  name: "Mayfly",
  description: "Decoy Drone",
  shape: flyer(6),
  footprint: 1,
  metal: 12,
  health: 30,
  traits: { ...flies(11), Copyright: "Copyright 1999 the Hornet Works" },
};

export function unitDefinition(unit: Unit, comment?: string): FileInMemory {
  const UNITINFO = {
    UnitName: unit.id,
    Name: unit.name,
    Description: unit.description,
    Version: 1,
    Side: "LUMEN",
    Objectname: unit.id,
    Copyright: REQUIRED_COPYRIGHT,
    FootprintX: unit.footprint,
    FootprintZ: unit.footprint,
    BuildCostMetal: unit.metal,
    BuildCostEnergy: unit.metal * 8,
    BuildTime: unit.metal * 14,
    MaxDamage: unit.health,
    SightDistance: 320,
    SoundCategory: "LUMEN_UNIT",
    ExplodeAs: "UNIT_BLAST",
    SelfDestructAs: "UNIT_BLAST",
    Corpse: `${unit.id}_DEAD`,
    ...unit.traits,
  };
  return { path: `units/${unit.id}.FBI`, bytes: writeTdf({ UNITINFO }, comment) };
}

export function unitPicture({ id, shape, footprint }: Unit, player = 0): FileInMemory {
  return {
    path: `unitpics/${id}.PCX`,
    bytes: writePcx(portrait(assemble(shape, footprint), 96, player), PALETTE),
  };
}

function unitModel({ id, shape, footprint }: Unit): FileInMemory {
  return { path: `objects3d/${id}.3DO`, bytes: writeModel(assemble(shape, footprint)) };
}

/** At rest, pressed and unavailable. */
export function unitButton({ id, shape, footprint }: Unit): EntryDraft {
  const button = portrait(assemble(shape, footprint), 64);
  const frames = [1, 1.3, 0.5].map((light) => ({
    ...button,
    indices: button.indices.map((index) => relight(index, light)),
  }));
  return { name: id, frames, ticks: 10 };
}

/** All that is the unit's own: definition, picture, model, script, menu button and corpse. */
export function unitFiles(unit: Unit): FileInMemory[] {
  const { id, footprint } = unit;
  const model = assemble(unit.shape, footprint);
  const { source, compiled } = unitScript(model.pieces.map((piece) => piece.name));
  const corpse = {
    description: `${unit.name} wreck`,
    object: "wreck",
    footprintx: footprint,
    footprintz: footprint,
    metal: Math.round(unit.metal * 0.7),
    blocking: 1,
    reclaimable: 1,
  };
  return [
    unitDefinition(unit),
    unitPicture(unit),
    unitModel(unit),
    ...filesOf({
      [`scripts/${id}.COB`]: compiled,
      [`scripts/${id}.BOS`]: writeText(source),
      [`anims/${id}_gadget.GAF`]: writeGaf([unitButton(unit)]),
      [`features/corpses/${id}_dead.TDF`]: writeTdf({ [`${id}_DEAD`]: corpse }),
    }),
  ];
}

/** Puts the unit on the second page of the commander's menu. */
export function menuEntry({ id }: Unit, button: number): FileInMemory {
  const entry = { UNITMENU: WARDEN.id, MENU: 3, BUTTON: button, UNITNAME: id };
  return { path: `download/${id}.TDF`, bytes: writeTdf(numbered("MENUENTRY", [entry], 1)) };
}
