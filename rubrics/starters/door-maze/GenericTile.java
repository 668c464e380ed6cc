/*
 * Class: GenericTile
 * Name: <your name>
 * Date: <date>
 * Purpose: <what it is for>
 * Attributes: 
 * Methods: 
 */
public class GenericTile {
}
