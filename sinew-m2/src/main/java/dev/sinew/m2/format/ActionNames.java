package dev.sinew.m2.format;

import java.util.List;

/** The game's names for animation ids. Models hold only the numbers. */
final class ActionNames {
    /** Ids from 0 on. The next block of as many ids repeats them for flying creatures. */
    private static final List<String> GROUND = List.of("""
            Stand Death Spell Stop Walk Run Dead Rise StandWound CombatWound CombatCritical ShuffleLeft ShuffleRight
            WalkBackwards Stun HandsClosed AttackUnarmed Attack1H Attack2H Attack2HL ParryUnarmed Parry1H Parry2H
            Parry2HL ShieldBlock ReadyUnarmed Ready1H Ready2H Ready2HL ReadyBow Dodge SpellPrecast SpellCast
            SpellCastArea NPCWelcome NPCGoodbye Block JumpStart Jump JumpEnd Fall SwimIdle Swim SwimLeft SwimRight
            SwimBackwards AttackBow FireBow ReadyRifle AttackRifle Loot ReadySpellDirected ReadySpellOmni
            SpellCastDirected SpellCastOmni BattleRoar ReadyAbility Special1H Special2H ShieldBash EmoteTalk
            EmoteEat EmoteWork EmoteUseStanding EmoteTalkExclamation EmoteTalkQuestion EmoteBow EmoteWave EmoteCheer
            EmoteDance EmoteLaugh EmoteSleep EmoteSitGround EmoteRude EmoteRoar EmoteKneel EmoteKiss EmoteCry
            EmoteChicken EmoteBeg EmoteApplaud EmoteShout EmoteFlex EmoteShy EmotePoint Attack1HPierce
            Attack2HLoosePierce AttackOff AttackOffPierce Sheath HipSheath Mount RunRight RunLeft MountSpecial Kick
            SitGroundDown SitGround SitGroundUp SleepDown Sleep SleepUp SitChairLow SitChairMed SitChairHigh LoadBow
            LoadRifle AttackThrown ReadyThrown HoldBow HoldRifle HoldThrown LoadThrown EmoteSalute KneelStart
            KneelLoop KneelEnd AttackUnarmedOff SpecialUnarmed StealthWalk StealthStand Knockdown EatingLoop
            UseStandingLoop ChannelCastDirected ChannelCastOmni Whirlwind Birth UseStandingStart UseStandingEnd
            CreatureSpecial Drown Drowned FishingCast FishingLoop Fly EmoteWorkNoSheathe EmoteStunNoSheathe
            EmoteUseStandingNoSheathe SpellSleepDown SpellKneelStart SpellKneelLoop SpellKneelEnd Sprint InFlight
            Spawn Close Closed Open Opened Destroy Destroyed Rebuild Custom0 Custom1 Custom2 Custom3 Despawn Hold
            Decay BowPull BowRelease ShipStart ShipMoving ShipStop GroupArrow Arrow CorpseArrow GuideArrow Sway
            DruidCatPounce DruidCatRip DruidCatRake DruidCatRavage DruidCatClaw DruidCatCower DruidBearSwipe
            DruidBearBite DruidBearMaul DruidBearBash DragonTail DragonStomp DragonSpit DragonSpitHover
            DragonSpitFly EmoteYes EmoteNo JumpLandRun LootHold LootUp StandHigh Impact LiftOff Hover SuccubusEntice
            EmoteTrain EmoteDead EmoteDanceOnce Deflect EmoteEatNoSheathe Land Submerge Submerged Cannibalize
            ArrowBirth GroupArrowBirth CorpseArrowBirth GuideArrowBirth EmoteTalkNoSheathe EmotePointNoSheathe
            EmoteSaluteNoSheathe EmoteDanceSpecial Mutilate CustomSpell01 CustomSpell02 CustomSpell03 CustomSpell04
            CustomSpell05 CustomSpell06 CustomSpell07 CustomSpell08 CustomSpell09 CustomSpell10 StealthRun Emerge
            Cower Grab GrabClosed GrabThrown
            """.strip().split("\\s+"));

    private ActionNames() {}

    static String of(int id) {
        if (id < GROUND.size()) {
            return GROUND.get(id);
        }
        if (id < 2 * GROUND.size()) {
            return "Fly" + GROUND.get(id - GROUND.size());
        }
        return switch (id) {
            case 458 -> "ToFly";
            case 459 -> "ToHover";
            case 460 -> "ToGround";
            case 464 -> "Settle";
            case 466 -> "DeathStart";
            case 467 -> "DeathLoop";
            case 468 -> "DeathEnd";
            case 474 -> "Strangulate";
            case 484 -> "ReclinedMount";
            case 500 -> "ReclinedMountPassenger";
            default -> "Anim" + id;
        };
    }
}
