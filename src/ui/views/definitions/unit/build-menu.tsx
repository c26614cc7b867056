import { useId, useRef, useState, type KeyboardEvent, type ReactElement, type ReactNode } from "react";
import { shallow } from "zustand/vanilla/shallow";
import { sumOf } from "../../../../collections/collections.ts";
import type { ButtonMove, MenuButton } from "../../../../engine/definitions/menus.ts";
import { FIRST_MENU } from "../../../../game/menu-pages.ts";
import { showControls } from "../../../../wording/escape.ts";
import { listOf } from "../../../../wording/format.ts";
import { PictureCanvas } from "../../../controls/art/picture-canvas.tsx";
import { Button } from "../../../controls/buttons.tsx";
import { Input } from "../../../controls/fields.tsx";
import { model, useModel, useQuery } from "../../../controls/use-model.ts";
import { offerUndo, writeToDraft } from "../../../model/draft-edits.ts";
import { showDefinition } from "../../../model/navigation.ts";
import { keptColours } from "../../../model/palette.ts";
import "./build-menu.css";

type Slot = NonNullable<ButtonMove["to"]>;
type Held = Pick<ButtonMove, "unit" | "from">;

const STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -2, ArrowDown: 2 };
const describe = ({ menu, button }: Slot): string => `page ${menu - FIRST_MENU + 1}, button ${button + 1}`;

/** A builder's pages. A unit is dragged to a slot, or picked up and put down with a click or Enter. */
export function BuildMenu({ builder }: { builder: string }): ReactNode {
  const kept = useModel(keptColours);
  const { data: menu } = useQuery("builderMenu", { builder, kept });
  const [held, setHeld] = useState<Held>();
  const [current, setCurrent] = useState(0);
  const [isUnknown, setUnknown] = useState(false);
  const dragged = useRef<Held>(undefined);
  const box = useRef<HTMLDivElement>(null);
  const list = useId();
  if (!menu) return null;
  const { pages, strays, others } = menu;
  const buttonsBefore = (page: number): number => sumOf(pages.slice(0, page), ({ slots }) => slots.length);

  function move(what: Held, to?: Slot): void {
    setHeld(undefined);
    if (to && shallow(to, what.from)) return;
    const done = to
      ? `Put ${what.unit} on ${describe(to)} of ${builder}`
      : `Took ${what.unit} off the menu of ${builder}`;
    void writeToDraft(model, "moveButton", { builder, ...what, to }, () => offerUndo(model, done));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (event.key === "Escape" && held) event.stopPropagation();
    if (event.key === "Escape") setHeld(undefined);
    if (step === undefined) return;
    event.preventDefault();
    const slots = [...(box.current?.querySelectorAll("button") ?? [])];
    slots[Math.min(Math.max(current + step, 0), slots.length - 1)].focus();
  }

  function slot(claims: MenuButton[], place: Slot, index: number): ReactElement {
    const [shown, movable] = [claims.at(-1), claims.findLast(({ canMove }) => canMove)];
    const own = movable && { unit: movable.name, from: place };
    const isClash = new Set(claims.map(({ name }) => name.toLowerCase())).size > 1;
    const what = isClash ? `clash of ${listOf(claims.map(({ name }) => name))}` : (shown?.label ?? "free");
    const label = `${describe(place)}: ${what}${shown && !movable ? ", cannot be moved" : ""}`;
    return (
      <button
        key={place.button}
        className={isClash ? "clash" : shown ? undefined : "free"}
        aria-label={label}
        title={label}
        aria-pressed={own && shallow(held?.from, place)}
        tabIndex={index === Math.min(current, buttonsBefore(pages.length) - 1) ? 0 : -1}
        draggable={own !== undefined}
        onFocus={() => setCurrent(index)}
        onClick={() =>
          held ? move(held, place) : own ? setHeld(own) : shown && showDefinition(model, "unit", shown.name)
        }
        onDragStart={({ dataTransfer }) => {
          dragged.current = own;
          dataTransfer.setData("text/plain", own?.unit ?? "");
        }}
        onDragEnd={() => (dragged.current = undefined)}
        onDragOver={(event) => dragged.current && event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          if (dragged.current) move(dragged.current, place);
        }}
      >
        {shown?.picture ? (
          <PictureCanvas picture={shown.picture} />
        ) : (
          <span>{shown ? showControls(shown.name) : "free"}</span>
        )}
        {isClash && <span className="tag error">clash</span>}
      </button>
    );
  }

  return (
    <section className="stack build-menu" aria-label="Build menu">
      <h3 className="heading">Build menu</h3>
      <div ref={box} className="menu-pages" onKeyDown={onKeyDown}>
        {pages.map(({ menu: number, slots }, page) => (
          <figure key={number}>
            <div>
              {slots.map((claims, button) =>
                slot(claims, { menu: number, button }, buttonsBefore(page) + button),
              )}
            </div>
            <figcaption className="muted">Page {page + 1}</figcaption>
          </figure>
        ))}
      </div>
      <div className="row">
        <span className="grow muted" role="status">
          {held
            ? `Choose a button for ${held.unit}.`
            : isUnknown
              ? "That unit is on this menu already, or no unit has that code."
              : "Drag a unit to a button. Or click the unit and then the button. Enter works like a click."}
        </span>
        {held?.from && <Button small label="Take it off the menu" onClick={() => move(held)} />}
        {strays.map(({ name, menu: number, button }) => (
          <Button
            small
            label={`Place ${showControls(name)}, which has no button`}
            key={`${name}:${number}:${button}`}
            onClick={() => setHeld({ unit: name, from: { menu: number, button } })}
          />
        ))}
        <Input
          className="small"
          aria-label="Add a unit"
          placeholder="Add a unit by its code"
          list={list}
          onChange={(text) => {
            const typed = text.trim().toLowerCase();
            const unit = others.find((name) => name.toLowerCase() === typed);
            setHeld(unit ? { unit } : undefined);
            setUnknown(typed !== "" && !others.some((name) => name.toLowerCase().startsWith(typed)));
          }}
        />
        <datalist id={list}>
          {others.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </div>
    </section>
  );
}
