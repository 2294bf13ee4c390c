import { main } from "@ferrule/core";
import server from "./server.ts";

void main(server);
