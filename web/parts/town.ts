import type { UseQueryResult } from "@tanstack/react-query";
import type { MapSetup } from "../../server/contract/town.ts";
import { useApi } from "../api.ts";

export type { MapSetup };

export const MAP_PATH = "/api/map";

export function useMapSetup(): UseQueryResult<MapSetup> {
  return useApi(MAP_PATH);
}
