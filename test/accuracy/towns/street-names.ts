// Each row is a street as a town's file has it, then the ways in which people write it.

const rows = (text) =>
  text
    .trim()
    .split("\n")
    .map((row) => row.trim().split(" | "));

export const PLAIN_NAMES = `Alder Birch Carver Dalton Everett Fulton Garfield Hawley Irving Jasper Kimball Linden
  Monroe Norwood Orchard Prescott Quincy Russell Sheridan Tremont Union Vernon Walnut Yates`.split(/\s+/);

export const SHORTENED_NAMES = rows(`
  M L KING JR DR | Martin Luther King Jr Drive | Dr. Martin Luther King Dr | MLK Dr
  J F KENNEDY BL | John F. Kennedy Blvd | JFK Boulevard | Kennedy Blvd
  W T HARRIS BLVD | William T. Harris Blvd | W.T. Harris Boulevard
  CESAR E CHAVEZ AV | Cesar Chavez Ave | César Chávez Avenue
  MC KINLEY AV | McKinley Ave | Mckinley Avenue
  O BRIEN ST | O'Brien Street | OBrien St
  DE KALB AVE | DeKalb Avenue | Dekalb Ave
  LASALLE ST | La Salle Street | LaSalle St
  ST JOHNS PL | St. John's Place | Saint Johns Pl
  MT PLEASANT RD | Mount Pleasant Road | Mt. Pleasant Rd
  FT HAMILTON PKY | Fort Hamilton Parkway | Ft Hamilton Pkwy
  05TH AV | 5th Ave | Fifth Avenue
  TWENTY FIRST ST | 21st St | Twenty-first Street
  103 ST | 103rd Street | 103rd St
  CNTRY CLUB DR | Country Club Drive
  LK SHORE DR | Lake Shore Drive | Lakeshore Dr
  HUNTERS RDG TRL | Hunters Ridge Trail | Hunter's Ridge Trl
  INDL PARK RD | Industrial Park Road
  VETERANS MEML HWY | Veterans Memorial Highway | Veteran's Memorial Hwy
  COMMONWLTH AV | Commonwealth Avenue
  PENNSYLVANIA AVE | Penna Ave | Pennsylvania Av
  GEO WASHINGTON WY | George Washington Way
  BENJ FRANKLIN PKWY | Benjamin Franklin Parkway | Ben Franklin Pkwy
  GEN R E LEE BLVD | General Robert E. Lee Blvd | Robert E Lee Boulevard
  INTL DR | International Drive
  MED CTR DR | Medical Center Drive
  AMER LEGION HWY | American Legion Highway
  UPR MOUNTAIN RD | Upper Mountain Road | Upper Mtn Rd
  OLD POST RD N | Old Post Road North | North Old Post Rd
  AVENUE OF THE PINES | Ave of the Pines | Avenue of Pines
  US HWY 41 | US-41 | U.S. Highway 41 | Highway 41
  STATE RTE 9W | Route 9W | State Route 9W | Rt. 9W
  CO RD 12 | County Road 12 | CR 12
  BROADWAY | Broadway | Broadway St
  RAILROAD AVE EXT | Railroad Avenue Extension
  CHRISTOPHER COLUMBU DR | Christopher Columbus Drive
  SPRINGFIELD CENTR RD | Springfield Center Road
  BLUE HERON CV | Blue Heron Cove
  PT LOOKOUT RD | Point Lookout Road
  AIRPORT FRNTG RD | Airport Frontage Road
`);

/** Type, title and name, each in a column of its own. */
export const BRAZILIAN_NAMES = rows(`
  AV;PRES;GETULIO VARGAS | Avenida Presidente Getúlio Vargas | Av. Getúlio Vargas
  AV;;NSRA DE FATIMA | Avenida Nossa Senhora de Fátima | Av. N. Sra. de Fátima
  AV;PRES;JUSCELINO K DE OLIVEIRA | Avenida Juscelino Kubitschek de Oliveira | Av. Juscelino Kubitschek | Av. JK
  R;MAL;DEODORO DA FONSECA | Rua Marechal Deodoro da Fonseca | R. Marechal Deodoro
  R;;XV DE NOVEMBRO | Rua Quinze de Novembro | Rua 15 de Novembro
  R;;SETE DE SETEMBRO | Rua 7 de Setembro | R. Sete de Setembro
  R;BR;DO RIO BRANCO | Rua Barão do Rio Branco
  R;VSC;DE PELOTAS | Rua Visconde de Pelotas | R. Visc. de Pelotas
  R;DQ;DE CAXIAS | Rua Duque de Caxias
  R;D;PEDRO II | Rua Dom Pedro II | Rua D. Pedro Segundo
  R;STA;TEREZINHA | Rua Santa Teresinha
  R;S;JOSE | Rua São José
  R;PROFA;MARIA J DA SILVA | Rua Professora Maria José da Silva
  R;DR;JOSE A DE QUEIROZ FILHO | Rua Doutor José Augusto de Queirós Filho | Rua José Augusto de Queiroz Filho
  R;CEL;FCO SCHMIDT | Rua Coronel Francisco Schmidt | Rua Cel. Francisco Schimidt
  R;;VOLUNT DA PATRIA | Rua Voluntários da Pátria
  R;ENG;LUIZ CARLOS BERRINI | Rua Engenheiro Luís Carlos Berrini | R. Eng. Luiz C. Berrini
  R;;RUY BARBOSA | Rua Rui Barbosa
  R;;THEODORO SAMPAIO | Rua Teodoro Sampaio
  TV;;SOUZA LIMA | Travessa Sousa Lima
  AL;;DOS IPES | Alameda dos Ipês | Al. Ipês
  PC;;DA REPUBLICA | Praça da República
  R;;JOAO BATISTA DE O NETO | Rua João Batista de Oliveira Neto
  R;;ANTONIO CARLOS RIBEIRO DE ANDR | Rua Antônio Carlos Ribeiro de Andrada
  R;TTE CEL;CARDOSO | Rua Tenente Coronel Cardoso | R. Ten. Cel. Cardoso
  AV;BRG;FARIA LIMA | Avenida Brigadeiro Faria Lima | Av. Faria Lima
  R;;24 DE MAIO | Rua Vinte e Quatro de Maio | Rua 24 de Maio
  R;;SANTANA | Rua Sant'Ana | Rua Santana
  ESTR;MUN;DO CAMPO LIMPO | Estrada Municipal do Campo Limpo | Estrada do Campo Limpo
  R;;GONCALVES DIAS | Rua Gonçalves Dias | Av. Gonçalves Dias
`);
