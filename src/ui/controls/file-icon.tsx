import {
  Box,
  File,
  FileArchive,
  FileCode,
  FileText,
  Film,
  Image,
  Map,
  Palette,
  SlidersHorizontal,
  Volume2,
  type LucideIcon,
} from "lucide-react";
import type { ReactElement } from "react";
import { extensionOf } from "../../bytes/paths.ts";

const KINDS: [extensions: string, icon: LucideIcon, colour: string][] = [
  ["fbi tdf ota gui", SlidersHorizontal, "blue"],
  ["txt ini cfg htm html", FileText, ""],
  ["bos cob h", FileCode, ""],
  ["pcx bmp jpg jpeg png tga", Image, "violet"],
  ["gaf taf", Film, "violet"],
  ["pal", Palette, "violet"],
  ["3do", Box, "warning"],
  ["tnt sct", Map, "good"],
  ["wav mp3 ogg", Volume2, "good"],
  ["hpi ufo ccx gp3 kmp", FileArchive, "accent"],
];

export function FileIcon({ path }: { path: string }): ReactElement {
  const extension = extensionOf(path);
  const [, Icon = File, colour = ""] = KINDS.find(([all]) => all.split(" ").includes(extension)) ?? [];
  return <Icon className={`file-icon ${colour}`} />;
}
