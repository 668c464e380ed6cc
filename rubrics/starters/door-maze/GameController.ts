/*
 * Class: GameController
 * Name: <your name>
 * Date: <date>
 * Purpose: <what it is for>
 * Attributes:
 * Methods:
 */
export class GameController {}
