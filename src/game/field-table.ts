// The keys of Total Annihilation's definitions, from published analyses of the game's program.
// A row is: key | type and storage | unit | whether the stock game leaves it unread | meaning.
// An int is stored signed (i) or unsigned (u) in so many bits. A float may have a largest value that fits.
import { foldCase } from "../bytes/letter-case.ts";
import type { DefinitionKind } from "./definition-files.ts";

const ROWS = {
  unit: `
UnitName|text|||Identifier; names the unit's FBI, script, picture and menus
Name|text|||Name shown to the player
Description|text|||One line shown under the pointer
Side|text|||Faction; the computer player compares it with case
Version|float|||Game version needed; above 3.1 the unit is dropped
Copyright|text|||Must be the stock wording, or the unit is dropped
Objectname|text|||The unit's 3DO
Category|text|||Space-separated tags, used for targeting and selection; any words allowed
SoundCategory|text|||Set of voices and acknowledgements; unknown gives the first
Corpse|text|||Wreck left behind; an unknown name may stop the game
MovementClass|text|||When found, replaces this file's footprint, slope and depth keys
DefaultMissionType|text|||Order when idle: Standby, VTOL_Standby, Standby_Mine or Guard_NoMove
BMcode|int u8|||0 is a building, anything else is mobile
BuildCostMetal|int i32|metal||Total metal to build it
BuildCostEnergy|int i32|energy||Total energy to build it
BuildTime|int i32|work||Work needed to build it; a divisor, so never 0
MaxDamage|int i16|hit points||Full health; a live unit keeps health in 16 bits
DamageModifier|float <=32767|factor||Multiplies damage taken while the script has it armoured
HealTime|int i16|work/s||Self-repair rate, not a time; under 4 does nothing
Builder|flag|||Builds other units
WorkerTime|int i16|work/s||Build power, rounded down to a multiple of 30
BuildDistance|int i16|pixels||Reach when building or repairing
BuildAngle|int u16|1/65536 turn||Spread of the random heading given at creation
FootprintX|int i16|16-pixel cells||Width on the ground; a movement class overrides it
FootprintZ|int i16|16-pixel cells||Depth on the ground; a movement class overrides it
YardMap|text|||Buildings need it: one of .focOwCyYG per cell; last repeats
MaxSlope|int u8|height steps||Steepest land it can use; a movement class overrides it
BadSlope|int u8|height steps||Routes avoid land steeper than this; normally a class key
MaxWaterSlope|int u8|height steps||Steepest sea floor it can use; also caps MaxSlope
BadWaterSlope|int u8|height steps||Routes avoid sea floor steeper than this; normally a class key
MaxWaterDepth|int i16|height steps||Deepest water it can enter; a movement class overrides it
MinWaterDepth|int i16|height steps||Water it needs beneath it; a movement class overrides it
WaterLine|int u8|height steps||How far it sits below the surface
MaxVelocity|float <=32767|pixels/tick||Top speed
Acceleration|float <=32767|pixels/tick^2||Speed gained each tick
BrakeRate|float <=32767|pixels/tick^2||Speed lost each tick; 0 crashes a moving ground unit
TurnRate|int u16|1/65536 turn/tick||Turning speed; 0 crashes a moving ground unit
MoveRate1|float <=32767|pixels/tick||Above this speed the script's MoveRate2 runs
MoveRate2|float <=32767|pixels/tick||Above this speed the script's MoveRate3 runs
BankScale|float <=32767|factor||How much an aircraft rolls in turns
PitchScale|float <=32767|factor||How much an aircraft tips its nose
CruiseAlt|int i16|height steps||Flying height
AttackRunLength|int i16|pixels||Length of a bomber's approach
ManeuverLeashLength|int i16|pixels||How far it chases before going back
CanFly|flag|||Is an aircraft
CanHover|flag|||Rides on top of both land and water
Floater|flag|||Floats at its WaterLine
Amphibious|flag|||Lets an aircraft work under water; ground units use depth keys
Upright|flag|||Stays vertical on slopes
HoverAttack|flag|||Aircraft that hovers while firing, as gunships do
EnergyMake|float|energy/s||Energy produced at all times once finished
EnergyUse|float|energy/s||Energy drawn while active or moving; negative produces
MetalMake|float|metal/s||Metal produced at all times once finished
MakesMetal|int u8|metal/s||Metal produced while on and powered; an amount, not a flag
ExtractsMetal|float|factor||Multiplies the ground's metal under its footprint
WindGenerator|float|energy/s||Output in a wind of 5000; less wind gives less
TidalGenerator|float|factor||Multiplies the map's tidal strength to give energy
EnergyStorage|float|energy||Adds to the owner's energy capacity
MetalStorage|float|metal||Adds to the owner's metal capacity
OnOffable|flag|||Has an on/off button
ActivateWhenBuilt|flag|||Switches on when finished
SightDistance|int i16|pixels||Radius it sees
RadarDistance|int i16|pixels||Radar radius while active
SonarDistance|int i16|pixels||Sonar radius while active
RadarDistanceJam|int i16|pixels||Radius in which it blanks enemy radar
SonarDistanceJam|int i16|pixels||Radius in which it blanks enemy sonar
Stealth|flag|||Never shows on radar or sonar
CloakCost|int i32|energy/s||Price of cloaking while still; above 0 enables cloaking
CloakCostMoving|int i32|energy/s||Price of cloaking while moving
MinCloakDistance|int i16|pixels||A nearer enemy breaks the cloak; 0 becomes 80
Init_Cloaked|flag|||Starts with its cloak on
IsTargetingUpgrade|flag|||Lets the owner's units fire at radar contacts unprompted
Weapon1|text|||First weapon, aimed by the script's AimPrimary
Weapon2|text|||Second weapon, aimed by the script's AimSecondary
Weapon3|text|||Third and last weapon, aimed by the script's AimTertiary
ExplodeAs|text|||Blast when it is destroyed
SelfDestructAs|text|||Blast when it self-destructs
SelfDestructCountdown|int u3|s||Delay before self-destruction
wpri_BadTargetCategory|text|||One tag that Weapon1 prefers not to shoot
wsec_BadTargetCategory|text|||One tag that Weapon2 prefers not to shoot
wspe_BadTargetCategory|text|||One tag that Weapon3 prefers not to shoot
NoChaseCategory|text|||One tag that it will not pursue
StandingFireOrder|int u2|||At creation: 0 hold fire, 1 return fire, 2 free fire
StandingMoveOrder|int u2|||At creation: 0 hold position, 1 manoeuvre, 2 roam
FireStandOrders|flag|||Has the fire-orders button
MobileStandOrders|flag|||Has the move-orders button
ShootMe|flag|||Human players' units attack it without being told
Kamikaze|flag|||Attacks by blowing itself up
KamikazeDistance|int i16|pixels||Distance from the target at which it detonates
AntiWeapons|flag|||Draws its interceptor's coverage; does not make it intercept
ImmuneToParalyzer|flag|||Cannot be stunned
CanMove|flag|||Accepts move orders; on factories, sets the rally point
CanStop|flag|||Accepts stop orders
CanAttack|flag|||Accepts attack orders
CanGuard|flag|||Accepts guard orders
CanPatrol|flag|||Accepts patrol orders
CanReclamate|flag|||Can reclaim, and also repair
CanResurrect|flag|||Can turn wrecks back into units
CanCapture|flag|||Can take enemy units; cannot itself be reclaimed
CanDGun|flag|||Has the D-gun button
CanLoad|flag|||Is a transport
TransportCapacity|int u8|units||Most passengers at once
TransportSize|int u8|16-pixel cells||Largest passenger FootprintX
CantBeTransported|flag|||No transport can lift it
IsAirBase|flag|||Aircraft land on it for repair
IsFeature|flag|||Turns into its Corpse when finished, as walls do
Commander|flag|||Counts as a commander
ShowPlayerName|flag|||Multiplayer label is the owner's name
HideDamage|flag|||Other players cannot see its health
NoShadow|flag|||Casts no shadow
ZBuffer|flag|||Pieces overlap by height rather than drawing order; normally 1
Digger|flag|||Hides whatever part of the model is below ground
Downloadable|flag|||Marks an add-on unit; a download file sets it anyway
NoRestrict|flag|||Left out of the lobby's unit restriction list
Wacky|flag|||Multiplayer limit starts at 0 until the host raises it
ai_weight|text|||Computer player's directive, such as: weight ARMFLAK 0.5
ai_limit|text|||No effect: stored, never used
SortBias|int i16|||No effect: stored, never used
Teleporter|flag|||No effect: stored, never used
ArmoredState|flag|||No effect: only the script can turn armour on
GermanName|text|||Name when the game runs in that language
GermanDescription|text|||Description when the game runs in that language
FrenchName|text|||Name when the game runs in that language
FrenchDescription|text|||Description when the game runs in that language
ItalianName|text|||Name when the game runs in that language
ItalianDescription|text|||Description when the game runs in that language
SpanishName|text|||Name when the game runs in that language
SpanishDescription|text|||Description when the game runs in that language
JapaneseName|text|||Name when the game runs in that language
JapaneseDescription|text|||Description when the game runs in that language
PigLatinName|text|||Name when the game runs in that language
PigLatinDescription|text|||Description when the game runs in that language
TEDClass|text||unread|Group in the map editor, such as TANK, KBOT or VTOL
UnitNumber|int||unread|Serial number; need not be unique
Designation|text||unread|Model code, for flavour
ThreeD|flag||unread|Leftover; always 1
NoAutoFire|flag||unread|Leftover; use StandingFireOrder
Ovradjust|flag||unread|Leftover of unknown purpose
SteeringMode|int||unread|Leftover; changes no steering
BadTargetCategory|text||unread|Leftover; use wpri_BadTargetCategory
Scale|float||unread|Leftover; does not resize the model
AltFromSeaLevel|flag||unread|Leftover; only CruiseAlt sets height
TransportMaxUnits|int||unread|Leftover; use TransportCapacity
TransMaxUnits|int||unread|Leftover; use TransportCapacity
MetalUse|float||unread|Third-party invention; use a negative MetalMake
CanRepair|flag||unread|Third-party invention; use CanReclamate
VeterancyThresholds|text|kills|patch|Kills needed for each veteran level; only with the community patch
VeterancyAccuracyBuffRate|int|kills|patch|Kills for each step of better aim; 0 disables; only with the community patch
TransportedExplodeAs|text||patch|Blast when destroyed aboard a transport; only with the community patch
TransportedSelfDestructAs|text||patch|Blast when it self-destructs aboard a transport; only with the community patch
Rotations|text||patch|Facings a building may take, from the letters SENW; only with the community patch
PreviewObject3D|text||patch|Stand-in model for the placement preview; only with the community patch
PreviewFaceOpponent|flag||patch|Placement preview points at the nearest enemy commander; only with the community patch
PreviewPieces|text||patch|Pieces drawn in the placement preview; only with the community patch
PreviewPiecesS|text||patch|Preview pieces when facing south; only with the community patch
PreviewPiecesE|text||patch|Preview pieces when facing east; only with the community patch
PreviewPiecesN|text||patch|Preview pieces when facing north; only with the community patch
PreviewPiecesW|text||patch|Preview pieces when facing west; only with the community patch`,
  weapon: `
ID|int|||Slot it fills; required, unique; above 255 corrupts memory
name|text|||Display name; units refer to the section name instead
range|int i32|pixels||Horizontal reach
reloadtime|float <=2184|s||Time from one shot or burst to the next
burst|int i16|projectiles||Projectiles per shot; 0 means one
burstrate|float <=2184|s||Gap between projectiles of a burst
areaofeffect|int i16|pixels||Blast diameter; at 16 or less, direct hits harm one unit
edgeeffectiveness|float|factor||Share of the damage left at the blast's rim
energypershot|float|energy||Energy per shot, burst or stockpiled round
metalpershot|float|metal||Metal per shot, burst or stockpiled round
weaponvelocity|float <=983039|pixels/s||Top speed of the projectile
startvelocity|float <=983039|pixels/s||Speed at launch
weaponacceleration|float <=29491199|pixels/s^2||Gain in speed while self-propelled
turnrate|float <=983039|1/65536 turn/s||How fast a guided projectile steers
weapontimer|float <=2184|s||Lifetime when not worked out from range
noautorange|flag|||Lifetime comes from weapontimer instead of range
flighttime|float <=2184|s||Length of the second phase
duration|float <=2184|s||How long a beam grows before its tail follows
randomdecay|float <=2184|s||Random spread in the lifetime of burst projectiles
holdtime|float <=2184|s||How long a following camera lingers after impact
accuracy|int i16|1/65536 turn||Random aiming error; 0 is best
sprayangle|int i16|1/65536 turn||Scatter within a burst
tolerance|int u16|1/65536 turn||Aiming error allowed when firing; 0 picks a built-in value
pitchtolerance|int u16|1/65536 turn||Vertical aiming error allowed; 0 uses tolerance
minbarrelangle|float|degrees||Lowest elevation for a ballistic shot
coverage|int i32|pixels||Half the side of the square an interceptor defends
firestarter|int u8|||Anything above 0 lights flammable features; not a chance
lineofsight|flag|||Flies straight
ballistic|flag|||Falls in an arc; needs turret to fire
dropped|flag|||Released like a bomb
vlaunch|flag|||Launches straight up
selfprop|flag|||Accelerates under its own power
turret|flag|||Aimed by the unit's script before firing
guidance|flag|||Steers towards its target
tracks|flag|||Keeps following a moving target in the second phase
twophase|flag|||Climbs first, then steers for flighttime
cruise|flag|||Flies high until near its destination
beamweapon|flag|||Stretches into a beam as it flies
meteor|flag|||Moves as a map's meteor does
waterweapon|flag|||Travels under water, as torpedoes do
toairweapon|flag|||Only fires at airborne targets
unitsonly|flag|||Passes through ground and features
groundbounce|flag|||Bounces off the ground
burnblow|flag|||Explodes when its flight time runs out
noexplode|flag|||Keeps flying after a hit, as the D-gun does
commandfire|flag|||Fires only when ordered
stockpile|flag|||Rounds are built in advance and stored
targetable|flag|||Interceptors can shoot it down
interceptor|flag|||Shoots down targetable projectiles
paralyzer|flag|||Stuns instead of harming
noradar|flag|||Projectile stays off the minimap
shellweapon|flag|||No effect: stored, never used
rendertype|int u8|||0 laser, 1/3/6 model, 2 lens, 4 sprite, 5 flame, 7 lightning
model|text|||The projectile's 3DO
propeller|flag|||Spins the model's child piece
color|int u8|palette index||Beam colour; with rendertype 4, sprite number 0 to 4
color2|int u8|palette index||Second beam colour
smoketrail|flag|||Leaves smoke in flight
smokedelay|float <=2184|s||Gap between puffs of the trail
startsmoke|flag|||Puff of smoke at the muzzle
endsmoke|flag|||Puff of smoke instead of the explosion art
shakemagnitude|int i32|||Strength of the screen shake on impact
shakeduration|float <=71582788|s||Length of the screen shake
explosiongaf|text|||File with the impact art; a missing one is fatal
explosionart|text|||Entry of explosiongaf; a missing one crashes the game
waterexplosiongaf|text|||File with the splash art
waterexplosionart|text|||Entry of waterexplosiongaf
lavaexplosiongaf|text|||File with the splash art for lava maps
lavaexplosionart|text|||Entry of lavaexplosiongaf
soundstart|text|||Played on firing
soundhit|text|||Played on impact
soundwater|text|||Played on hitting water
soundtrigger|flag|||Repeats soundstart for each projectile of a burst
aimrate|int||unread|Leftover; the unit's script sets aiming speed
energy|float||unread|Leftover; use energypershot
metal|float||unread|Leftover; use metalpershot
startfire|flag||unread|Leftover of unknown purpose
weapontype2|text||unread|Described in the stock comments, but never built
movingaccuracy|int||unread|Not from this game
noselfdamage|flag||unread|Not from this game
impulsefactor|float||unread|Not from this game
impulseboost|float||unread|Not from this game
toaironly|flag||unread|Appears in ProTA, but nothing reads it; see toairweapon
nottoair|flag||patch|Never fires at airborne units; only with the community patch
nottounderwater|flag||patch|Never fires at submerged units; only with the community patch
surfacefire|flag||patch|Lets a water weapon attack targets above the surface; only with the community patch
reloadbar|flag||patch|Shows reload progress under the unit's health bar; only with the community patch
nomapweaponalert|flag||patch|A harmless map weapon raises no attack warning; only with the community patch`,
  feature: `
description|text|||Label shown under the pointer
footprintx|int i16|16-pixel cells||Width on the ground
footprintz|int i16|16-pixel cells||Depth on the ground
height|int u8|height steps||Shots lower than this hit it
damage|int u16|hit points||Damage it takes before becoming featuredead
metal|int u16|metal||Reclaim yield; if indestructible, the ground's richness, 0 to 255
energy|int u16|energy||Reclaim yield
object|text|||Its 3DO; when set, the sprite keys are ignored
filename|text|||File holding its sprites
seqname|text|||Sprite at rest
seqnameshad|text|||Shadow at rest
seqnameburn|text|||Animation while burning; without it, it cannot burn
seqnameburnshad|text|||Shadow while burning
seqnamedie|text|||Animation when destroyed
seqnamedieshad|text|||Shadow when destroyed
seqnamereclamate|text|||Animation when reclaimed
seqnamereclamateshad|text|||Shadow when reclaimed
featuredead|text|||What replaces it when destroyed
featurereclamate|text|||What replaces it when reclaimed
featureburnt|text|||What replaces it after burning
burnweapon|text|||Blast set off by its fire
sparktime|float <=8.5|s||Longest wait before its fire spreads; the live timer is 8-bit
spreadchance|int u8|percent||Chance of catching fire from a neighbour
reproduce|int u8|percent||Chance of seeding a copy on each sweep of the map
reproducearea|int u8|16-pixel cells||Size of the area where copies appear
autoreclaimable|flag|||Patrolling builders reclaim it unprompted
blocking|flag|||Units cannot cross it
reclaimable|flag|||Builders can reclaim it
indestructible|flag|||Cannot be damaged or displaced
flamable|flag|||Can catch fire; spelt with one m
geothermal|flag|||Geothermal plants can be built on it
animating|flag|||Plays seqname as a loop
animtrans|flag|||Sprite is drawn translucent
shadtrans|flag|||Shadow is drawn translucent
nodisplayinfo|flag|||No label under the pointer
nodrawundergray|flag|||Hidden while out of the player's sight
world|text||unread|Map editor's filter by terrain type
category|text||unread|Map editor's group
hitdensity|int||unread|Leftover; does not affect hits
permanent|flag||unread|Leftover; use indestructible
burnmin|int||unread|Leftover; the burn animation sets the time
burnmax|int||unread|Leftover; the burn animation sets the time`,
};

export interface FieldInfo {
  key: string;
  type: "int" | "float" | "flag" | "text";
  storage?: string;
  unit: string;
  /** False for a leftover that nothing reads. */
  isRead: boolean;
  meaning: string;
}

function parseRows(rows: string): Map<string, FieldInfo> {
  return new Map(
    rows
      .trim()
      .split("\n")
      .map((row) => {
        const [key, kind, unit, use, meaning] = row.split("|");
        const [type, storage] = kind.split(" ");
        return [
          foldCase(key),
          { key, type: type as FieldInfo["type"], storage, unit, isRead: use !== "unread", meaning },
        ];
      }),
  );
}

/** By key in lower case. */
export const FIELDS: Record<DefinitionKind, Map<string, FieldInfo>> = {
  unit: parseRows(ROWS.unit),
  weapon: parseRows(ROWS.weapon),
  feature: parseRows(ROWS.feature),
};

/** Any key of a weapon's [DAMAGE]. */
export const DAMAGE_FIELD: FieldInfo = {
  key: "default",
  type: "int",
  storage: "u16",
  unit: "hit points",
  isRead: true,
  meaning: "Damage for each projectile. Any other key is a UnitName",
};
