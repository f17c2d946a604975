package dev.sinew.match.bots;

/** A bot's way with its weapon. */
interface Fighter {
    /** Perhaps attacks a player that is in view. Returns the seconds until it wants to be asked again; 0 for the next tick. */
    double attack(int target);
}
