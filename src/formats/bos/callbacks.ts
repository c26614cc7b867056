// The scripts that the game calls, which it finds by their exact names, and their usual parameters.

export const WEAPON_SLOTS = ["Primary", "Secondary", "Tertiary"];

const SIGNATURES = `
  Create() Activate() Deactivate() StartMoving() StopMoving() MoveRate1() MoveRate2() MoveRate3() StopBuilding()
  StartBuilding(heading,pitch) QueryNanoPiece(piecenum) QueryBuildInfo(piecenum) SweetSpot(piecenum)
  SetMaxReloadTime(time) SetSpeed(newspeed) SetDirection(direction) setSFXoccupy(level) TargetCleared(weaponnum)
  RockUnit(anglex,anglez) HitByWeapon(anglex,anglez) Killed(severity,corpsetype,damagetype)
  QueryTransport(piecenum) BeginTransport(height) EndTransport() TransportPickup(unitid) TransportDrop(unitid,position)
  QueryLandingPad(piecenum,piecenum2)
  AimWeapon(heading,pitch,weaponnum) FireWeapon(weaponnum) QueryWeapon(piecenum,weaponnum) QueryBlood(piecenum)
  Dying(damagetype)
  ${WEAPON_SLOTS.map((slot) => `Aim${slot}(heading,pitch) Fire${slot}() AimFrom${slot}(piecenum) Query${slot}(piecenum)`).join(" ")}`;

/** By name in lower case. */
export const CALLBACKS = new Map(
  Array.from(SIGNATURES.matchAll(/(\w+)\((.*?)\)/g), ([, name, list]) => [
    name.toLowerCase(),
    { name, parameters: list.split(",").filter(Boolean) },
  ]),
);
