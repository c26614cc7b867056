// Small game folders with nothing wrong in them, for a test to plant one fault in.
import { cobOf } from "./asset-files.ts";
import { archiveOf, type Contents, type FolderSpec } from "./game-folders.ts";
import { dotsGaf, pcxFile, signModel } from "./made-art.ts";

type Fields = Record<string, string | number | undefined>;

export const COPYRIGHT = "Copyright 1997 Humongous Entertainment. All rights reserved.";

/** The fields start on line 3. */
export function section(name: string, fields: Fields) {
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : `\t${key}=${value};\r\n`,
  );
  return `[${name}]\r\n{\r\n${lines.join("")}}\r\n`;
}

export function fbi(name: string, fields: Fields = {}) {
  return section("UNITINFO", { UnitName: name, Copyright: COPYRIGHT, ...fields });
}

/** Every file of a unit. */
export function unit(name: string, fields: Fields = {}): Contents {
  return {
    [`units/${name}.fbi`]: fbi(name, fields),
    [`scripts/${name}.cob`]: cobOf(""),
    [`objects3d/${name}.3do`]: signModel("steel"),
    [`unitpics/${name}.pcx`]: pcxFile(0, [0, 0]),
  };
}

export function weapon(name: string, ID?: number | string, fields: Fields = {}): Contents {
  return { [`weapons/${name}.tdf`]: section(name, { ID, ...fields }) };
}

export function menuEntry(name: string, BUTTON: number, MENU = 3, UNITMENU = "LAB") {
  return section("MENUENTRY1", { UNITMENU, MENU, BUTTON, UNITNAME: name });
}

/** A unit with a button. */
export function addOn(name: string, ...slot: [button: number, menu?: number, builder?: string]): Contents {
  return {
    ...unit(name),
    [`anims/${name}_gadget.gaf`]: dotsGaf({ [name]: [1] }),
    [`download/${name}.tdf`]: menuEntry(name, ...slot),
  };
}

const BASE: Contents = {
  ...unit("LAB"),
  ...unit("SCOUT", { Weapon1: "LASER" }),
  ...weapon("LASER", 1),
  "textures/base.gaf": dotsGaf({ steel: [1] }),
};

export const withBase = (spec: FolderSpec): FolderSpec => ({ "totala1.hpi": BASE, ...spec });

/** An archive whose last file fails its checksum. */
export async function damagedArchive(contents: Contents) {
  const bytes = await archiveOf(contents, { key: 0 });
  bytes[Buffer.from(bytes).lastIndexOf("SQSH") + 19] ^= 0xff;
  return bytes;
}
