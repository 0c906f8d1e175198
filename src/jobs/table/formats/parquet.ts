import { asyncBufferFromFile, parquetMetadataAsync, parquetSchema } from 'hyparquet';
import { fileWriter, ParquetWriter } from 'hyparquet-writer';
import { fillAtomically } from '../../../disk/files.js';
import type { Cell, Column } from '../../../table/columns.js';
import type { ColumnType } from '../../../table/shape.js';
import type { StoredTable, TableData, TableFormat } from './format.js';

type SchemaElement = ConstructorParameters<typeof ParquetWriter>[0]['schema'][number];

const ROWS_IN_A_GROUP = 20_000;

const TYPES: Record<ColumnType, Omit<SchemaElement, 'name'>> = {
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  // Tomorrow's prices may have cents, and files of several days are read together.
  integer: { type: 'DOUBLE' },
  number: { type: 'DOUBLE' },
  boolean: { type: 'BOOLEAN' },
  date: { type: 'INT32', converted_type: 'DATE' },
  timestamp: { type: 'INT64', converted_type: 'TIMESTAMP_MILLIS' },
};

function schemaOf({ name, type, lists }: Column): SchemaElement[] {
  if (!lists) return [{ name, repetition_type: 'OPTIONAL', ...TYPES[type] }];
  return [
    { name, repetition_type: 'OPTIONAL', converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    ...schemaOf({ name: 'element', type, lists: lists - 1 }),
  ];
}

function stored(cell: Cell, type: ColumnType): unknown {
  if (Array.isArray(cell)) return cell.map((item) => stored(item, type));
  return cell !== null && (type === 'date' || type === 'timestamp') ? new Date(String(cell)) : cell;
}

function writeTo(file: string, { columns, rows }: TableData): void {
  const schema = [{ name: 'root', num_children: columns.length }, ...columns.flatMap(schemaOf)];
  const parquet = new ParquetWriter({ writer: fileWriter(file), schema });
  const group: Cell[][] = [];
  const flush = (): void => {
    const columnData = columns.map(({ name, type }, index) => {
      return { name, data: group.map((cells) => stored(cells[index] ?? null, type)) };
    });
    parquet.write({ columnData, rowGroupSize: ROWS_IN_A_GROUP });
    group.length = 0;
  };
  for (const cells of rows) if (group.push(cells) === ROWS_IN_A_GROUP) flush();
  flush();
  parquet.finish();
}

export const format: TableFormat = {
  async inspect(file: string): Promise<StoredTable | undefined> {
    const metadata = await parquetMetadataAsync(await asyncBufferFromFile(file));
    const columns = parquetSchema(metadata).children.map(({ element }) => element.name);
    return { columns, countRows: () => Number(metadata.num_rows) };
  },
  write: (file, table) => fillAtomically(file, (_, partial) => writeTo(partial, table)),
};
